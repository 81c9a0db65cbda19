// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-unlisted-files.h"

#include "ns3/sew-atomic-file.h"
#include "ns3/sew-error.h"
#include "ns3/sew-line-reader.h"
#include "ns3/sew-quantity.h"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/predicate.hpp>
#include <fnmatch.h>
#include <nlohmann/json.hpp>

namespace ns3::sew
{

namespace
{

/// Patterns for the name and the header of each table.
constexpr std::array<std::pair<const char*, const char*>, 21> TABLE_FORMS{
    {{"frames.csv", "frame,user,time_s,config,sew_ms,*,latency_ms,energy_mj,outcome"},
     {"runs.csv", "*run,*frames,completed,dropped,in_flight,*"},
     {"summary.csv", "*runs,*frames_mean,frames_ci95,completed_mean,*"},
     {"failures.csv", "*run,cause,error_output"},
     {"latency-cdf.csv", "latency_ms,share"},
     {"timeline.csv", "time_s,latency_ms_mean,latency_ms_max,violation_rate,energy_mj,config"},
     {"lines-*.csv", "*mean*ci95*"},
     {"heat-*.csv", "column,row,mean,ci95,*"},
     {"*-layers.csv", "cut,layer,kind,output,mflops,cumulative_mflops,cut_mb,to_phone,to_cloud"},
     {"figure2?-*.csv", "step,*_m*s"},
     {"figure3?-*.csv", "step,exponential_*,visits_*,local_*"},
     {"table1-configurations.csv", "config,to_phone_mb,*,cloud_mflops"},
     {"*-cost.csv", "place,mean,ci95,policy"},
     {"*-results.csv", "policy,violations_percent,*,cost_ci95"},
     {"*-tradeoff.csv", "policy,violations_percent,*,cost_ci95"},
     {"kmeans-io*.csv", "n_over_m,kmeans_published,*,stream_s"},
     {"gmm*.csv", "method,over_60_published,*,ari_lost"},
     {"forest*.csv", "data,n_over_m,classic_s,*,stream_accuracy"},
     {"deadline-table.csv", "separation,deadline_s,published_s,*,stream_ari"},
     {"deadline-energy.csv", "deadline_s,kmlio_dynamic_j,*,stream_ari"},
     {"learning-results.csv", "result,published,ours,stream"}}};

/// The rows below the header, if the table has one of the forms and is rectangular.
std::optional<uint64_t>
CountRowsInForm(const std::filesystem::path& path)
{
    LineReader lines(path);
    std::string_view line;
    const std::string header(lines.Next(line) ? line : "");
    if (std::none_of(TABLE_FORMS.begin(), TABLE_FORMS.end(), [&](const auto& form) {
            return fnmatch(form.first, path.filename().c_str(), 0) == 0 &&
                   fnmatch(form.second, header.c_str(), 0) == 0;
        }))
    {
        return std::nullopt;
    }
    const auto commas = std::count(header.begin(), header.end(), ',');
    while (lines.Next(line))
    {
        if (!lines.MayHaveQuotes() && std::count(line.begin(), line.end(), ',') != commas)
        {
            return std::nullopt;
        }
    }
    return lines.GetLineNumber() - 1;
}

/// The summary, if it is to the byte as sew prints one; otherwise null.
nlohmann::ordered_json
ReadOwnSummary(const std::filesystem::path& folder)
{
    const std::string text = ReadFile(folder / "summary.json");
    auto summary = nlohmann::ordered_json::parse(text);
    const auto& run = summary.at("run");
    const auto others = std::count_if(summary.begin(), summary.end(), [](const auto& value) {
        return !value.is_number() && !value.is_null();
    });
    const bool own = run.at("format_version") == 1 && run.contains("sew") &&
                     &run == &summary.back() && others == (summary.contains("per_user") ? 2 : 1) &&
                     summary.dump(2) + '\n' == text;
    return own ? summary : nullptr;
}

bool
AreOwnFrames(const std::filesystem::path& folder)
{
    const auto summary = ReadOwnSummary(folder);
    const auto& options = summary.at("run").at("options");
    if (!summary.at("run").value("frames_csv", ParseFlag(options.value("frames", "false"), "")))
    {
        return false;
    }
    const auto rows = CountRowsInForm(folder / "frames.csv");
    const uint64_t counted = summary.at("frames");
    return ParseQuantity(options.at("warmup").get<std::string>(), Dimension::TIME, "") > 0
               ? rows >= counted
               : rows == counted;
}

bool
IsFramedBy(const std::filesystem::path& path, std::string_view start, std::string_view end)
{
    const std::string bytes = ReadFile(path);
    return boost::starts_with(bytes, start) && boost::ends_with(bytes, end);
}

/// A figure's four files are written within moments, so one that is much younger has been edited.
bool
IsYoungerThanItsFigure(const std::filesystem::path& path)
{
    const auto limit = last_write_time(path) - std::chrono::minutes(1);
    const std::array extensions{".csv", ".gp", ".png", ".pdf"};
    return std::any_of(extensions.begin(), extensions.end(), [&](const char* extension) {
        const auto sibling = std::filesystem::path(path).replace_extension(extension);
        return exists(sibling) && last_write_time(sibling) < limit;
    });
}

/// Only in the form of release 0.1.0. Later scripts and pages start otherwise, so that one which
/// has lost its checksum, and may have been edited, is never replaced.
bool
IsOwnFigureFile(const std::filesystem::path& path)
{
    const auto script = std::filesystem::path(path).replace_extension(".gp");
    const auto extension = path.extension();
    if (exists(script) && IsYoungerThanItsFigure(path))
    {
        return false;
    }
    if (extension == ".csv")
    {
        return CountRowsInForm(path).has_value();
    }
    using namespace std::string_view_literals;
    constexpr auto PNG_START = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x05\x14"sv; // 1,300 dots wide
    return IsFramedBy(script,
                      "# Run gnuplot on this file, in its folder, to draw it again.\n",
                      "unset output\n}\n") &&
           (extension == ".gp" ||
            (extension == ".png" && IsFramedBy(path, PNG_START, "IEND\xae\x42\x60\x82")) ||
            (extension == ".pdf" && IsFramedBy(path, "%PDF-", "%%EOF\n")));
}

/// Where the release noted the figures of a run or a sweep.
std::filesystem::path
NoteOf(const std::filesystem::path& folder, const std::string& kind)
{
    return folder / ('.' + kind);
}

} // namespace

bool
HasOurForm(const std::filesystem::path& folder, const std::string& name)
try
{
    if (name == "summary.json")
    {
        return !ReadOwnSummary(folder).is_null();
    }
    if (name == "frames.csv")
    {
        return AreOwnFrames(folder);
    }
    if (name == "report.html")
    {
        return IsFramedBy(folder / name,
                          "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                          "<title>sew: ",
                          ">\n");
    }
    return IsOwnFigureFile(folder / name);
}

catch (const Error&)
{
    return false;
}

catch (const nlohmann::json::exception&)
{
    return false;
}

std::vector<std::string>
ListUnlisted(const std::filesystem::path& folder, const std::string& kind)
{
    if (kind == "run" || kind == "sweep")
    {
        return {kind == "run" ? "frames.csv" : "failures.csv"};
    }
    const auto note = NoteOf(folder, kind);
    auto names = SplitList(exists(note) ? ReadFile(note) : "", '\n');
    for (std::string& name : names)
    {
        name = std::filesystem::path(name).filename();
    }
    return names;
}

void
ForgetUnlisted(const std::filesystem::path& folder, const std::string& kind)
{
    if (boost::ends_with(kind, "-figures"))
    {
        remove(NoteOf(folder, kind));
    }
}

} // namespace ns3::sew
