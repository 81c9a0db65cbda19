// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-run-page.h"

#include "sew-report.h"

#include "ns3/sew-atomic-file.h"
#include "ns3/sew-dead-hops.h"
#include "ns3/sew-error.h"
#include "ns3/sew-histogram.h"
#include "ns3/sew-quantity.h"
#include "ns3/sew-table-reader.h"
#include "ns3/sew-training-options.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace ns3::sew
{

namespace
{

/// A round step that gives a low panel two to five marks.
double
TicFor(double top)
{
    const double power = std::pow(10, std::floor(std::log10(top / 2)));
    return power * (top >= 10 * power ? 5 : top >= 4 * power ? 2 : 1);
}

/// What the figures show of frames.csv, in constant memory.
class FrameDigest
{
  public:
    FrameDigest(const std::string& path,
                double duration,
                double frames,
                double warmup,
                double deadline)
        : m_deadline(deadline),
          m_bins(static_cast<size_t>(std::clamp(frames, 1.0, 1200.0))),
          m_width(duration / static_cast<double>(m_bins.size()))
    {
        TableReader table{LineReader(path)};
        const auto columnOf = [&table](const char* name) {
            return table.FindColumn(name, "sew plot");
        };
        const std::array columns{columnOf("time_s"),
                                 columnOf("user"),
                                 columnOf("config"),
                                 columnOf("latency_ms"),
                                 columnOf("energy_mj"),
                                 columnOf("outcome")};
        while (table.Next())
        {
            const double time = table.GetNumber(columns[0]);
            if (table.GetCell(columns[5]) == "in_flight" &&
                1e3 * (duration - time) < deadline - 5e-7)
            {
                continue; // it has not been judged
            }
            const double latency = table.FindNumber(columns[3]);
            Bin& bin = m_bins[static_cast<size_t>(
                std::clamp(time / m_width + 1e-6, 0.0, static_cast<double>(m_bins.size() - 1)))];
            ++bin.frames;
            bin.violations += latency <= deadline ? 0 : 1;
            bin.energy += table.GetNumber(columns[4]);
            m_counted += time >= warmup ? 1 : 0;
            if (!std::isnan(latency))
            {
                ++bin.completed;
                bin.latency += latency;
                bin.slowest = std::fmax(bin.slowest, latency);
            }
            if (!std::isnan(latency) && time >= warmup)
            {
                ++m_completed;
                m_latencies.Add(latency);
            }
            if (table.GetCell(columns[1]) == "0" && std::isnan(bin.config))
            {
                bin.config = table.GetNumber(columns[2]);
            }
        }
    }

    Figure MakeCdf(const std::string& mark) const
    {
        Figure figure{"latency-cdf",
                      "The share of frames that took at most this long. Dropped and overdue frames "
                      "keep the curve below 1.",
                      {{"latency_ms", "share"}},
                      ""};
        for (int step = 0; step <= 1000 && m_completed > 0; ++step)
        {
            figure.table.rows.push_back(
                {m_latencies.GetQuantile(step / 1e3), step / 1e3 * m_completed / m_counted});
        }
        const double most = std::fmax(m_deadline, m_latencies.GetQuantile(1));
        const double least = std::fmin(m_deadline, m_latencies.GetQuantile(0));
        const bool wide = most > 10 * least && least > 0;
        figure.table.rows.push_back({1.05 * most, m_completed / std::max(1.0, m_counted)});
        figure.commands = Concat(mark,
                                 "set xlabel 'Latency (ms)'\nset ylabel 'Share of frames'\nset "
                                 "yrange [0:1.02]\nset key right bottom\n",
                                 wide ? "set logscale x\n" : "",
                                 "set xrange [",
                                 ToText(wide ? 0.9 * least : 0),
                                 ':',
                                 ToText(1.05 * most),
                                 "]\nset arrow from ",
                                 ToText(m_deadline),
                                 ", graph 0 to ",
                                 ToText(m_deadline),
                                 ", graph 1 nohead lt 7 lw 0.8 dt 2\nplot data using 1:2 with "
                                 "steps lt 1, NaN with lines lt 7 lw 0.8 dt 2 title 'Deadline'\n");
        return figure;
    }

    Figure MakeTimeline(const std::string& mark) const
    {
        Figure figure{"timeline",
                      Concat("The run in steps of ",
                             m_width,
                             " s. Latency is of completed frames; the configuration is that of the "
                             "first user's first frame in each step."),
                      {{"time_s",
                        "latency_ms_mean",
                        "latency_ms_max",
                        "violation_rate",
                        "energy_mj",
                        "config"}},
                      "",
                      6.5,
                      6};
        Bin top{0, 0, 0, 0, m_deadline, 1e-3, 1};
        for (const Bin& bin : m_bins)
        {
            figure.table.rows.push_back({m_width * static_cast<double>(&bin - m_bins.data()),
                                         bin.latency / bin.completed,
                                         bin.slowest,
                                         bin.violations / bin.frames,
                                         bin.energy / bin.frames,
                                         bin.config});
            top.slowest = std::fmax(top.slowest, bin.slowest);
            top.energy = std::fmax(top.energy, bin.energy / bin.frames);
            top.config = std::fmax(top.config, bin.config);
        }
        figure.commands = Concat(
            mark,
            "set multiplot layout 4,1 margins 0.12,0.97,0.09,0.94 spacing 0.03\nset xrange [0:",
            ToText(m_width * static_cast<double>(m_bins.size())),
            "]\nset format x ''\nset key at screen 0.55,0.995 center top maxrows 1\nset ylabel "
            "'Latency (ms)'\nset yrange [0:",
            ToText(1.05 * top.slowest),
            "]\nset ytics ",
            TicFor(top.slowest),
            "\nplot data using 1:3 with lines lt 6 lw 0.8 title 'Slowest', data using 1:2 with "
            "lines lt 1 lw 0.8 title 'Mean', ",
            ToText(m_deadline),
            " lt 7 lw 0.8 dt 2 title 'Deadline'\nunset key\nunset label\nset ylabel "
            "'Violations'\nset yrange [-0.03:1.03]\nset ytics 0.5\nplot data using 1:4 with lines "
            "lt 2 lw 0.8\nset ylabel 'mJ a frame'\nset ytics ",
            TicFor(top.energy),
            "\nset yrange [0:",
            ToText(1.05 * top.energy),
            "]\nplot data using 1:5 with lines lt 3 lw 0.8\nset ylabel 'Configuration'\nset format "
            "x '%g'\nset xlabel 'Time (s)'\nset yrange [0.5:",
            top.config + 0.5,
            "]\nset ytics ",
            std::ceil(top.config / 6),
            "\nplot data using 1:6 with points lt 7 pt 7 ps 0.2\nunset multiplot\n");
        return figure;
    }

  private:
    struct Bin
    {
        double frames = 0;
        double completed = 0;
        double violations = 0;
        double latency = 0;
        double slowest = NAN;
        double energy = 0;
        double config = NAN;
    };

    double m_deadline; ///< ms
    std::vector<Bin> m_bins;
    double m_width; ///< s
    Histogram m_latencies;
    double m_counted = 0; ///< after the warm-up
    double m_completed = 0;
};

} // namespace

std::filesystem::path
WriteRunPage(const std::filesystem::path& folder)
try
{
    if (!exists(folder / "summary.json") || !exists(folder / "frames.csv"))
    {
        Fail(folder.string(), " holds neither a sweep nor a run that was made with --frames");
    }
    const auto summary = nlohmann::ordered_json::parse(ReadFile(folder / "summary.json"));
    const auto& run = summary.at("run");
    // Release 0.1.0 has it among the options.
    if (!run.value("frames_csv",
                   ParseFlag(run.at("options").value("frames", "false"), "summary.json")))
    {
        Fail("the run in ",
             folder.string(),
             " was made without --frames, so frames.csv is not its own");
    }
    const auto seconds = [](const std::string& text) {
        return ParseQuantity(text, Dimension::TIME, "summary.json");
    };
    const double deadline =
        std::round(1e9 * seconds(run.at("attributes").at("cost_model").at("Deadline"))) / 1e6;
    const FrameDigest frames(folder / "frames.csv",
                             summary.at("duration_s"),
                             summary.at("frames").get<double>() /
                                 *ToNumber(run.at("options").at("users").get<std::string>()),
                             seconds(run["options"].at("warmup")),
                             deadline);
    const auto synthetic = [&inputs = run.at("inputs")](const char* hop) {
        return inputs.contains(hop) && !inputs[hop].contains("path");
    };
    const std::string mark = MarkSynthetic(synthetic("wifi"), synthetic("cell")) +
                             (run.contains("bound") ? ORACLE_MARK : "");

    Report report("sew: one run", folder, "run-figures");
    for (const auto& input : run.at("inputs"))
    {
        report.GetFolder().AddInput(input.value("path", ""));
    }
    for (const auto& [key, hop] : DEAD_HOP_KEYS)
    {
        if (summary.value(key, 0) > 0)
        {
            report.AddParagraph(Concat("Note that the ",
                                       hop,
                                       " hop never came up for ",
                                       summary[key],
                                       " of the users."));
        }
    }
    report.AddFigure(frames.MakeCdf(mark));
    report.AddFigure(frames.MakeTimeline(mark));
    Table numbers{{"key", "value"}};
    for (const auto& [key, value] : summary.items())
    {
        if (value.is_number() && (value != 0 || key.rfind("share_config_", 0) != 0))
        {
            numbers.rows.push_back({key, value.get<double>()});
        }
    }
    report.ShowTable("The summary.", numbers);
    Table settings{{"option", "value"}, {{"RngRun", run.at("RngRun").dump()}}};
    for (const auto& [key, value] : run["options"].items())
    {
        if (key != "RngRun")
        {
            settings.rows.push_back({key, value.get<std::string>()});
        }
    }
    report.ShowTable("The options in effect.", settings);
    return report.Commit(CountCores());
}

catch (const nlohmann::json::exception& error)
{
    Fail((folder / "summary.json").string(), " is not a run's summary:", JsonCause(error));
}

} // namespace ns3::sew
