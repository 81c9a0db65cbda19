// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-profile-file.h"

#include "ns3/sew-error.h"
#include "ns3/sew-input-log.h"
#include "ns3/sew-profile-json.h"
#include "ns3/sew-table-reader.h"

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <map>
#include <regex>
#include <unordered_map>

namespace ns3::sew
{

namespace
{

using UnitList = std::map<std::string, double>;

const UnitList SIZE_UNITS{{"bytes", 1},
                          {"kb", 1e3},
                          {"mb", 1e6},
                          {"kib", 1 << 10},
                          {"mib", 1 << 20}};
const UnitList TIME_UNITS{{"us", 1e-6}, {"ms", 1e-3}, {"s", 1}};
const UnitList FLOP_UNITS{{"flops", 1}, {"mflops", 1e6}, {"gflops", 1e9}};
constexpr std::array<const char*, 3> DEVICE_NAMES{"glasses", "phone", "cloud"};

/// A column whose name is a stem and a unit, such as "to_phone_mb" or "To phone (MB)".
class UnitColumn
{
  public:
    UnitColumn(const TableReader& table, const std::string& stem, const UnitList& units)
    {
        const auto lettersOf = [](std::string name) {
            name.erase(std::remove_if(name.begin(), name.end(), boost::is_any_of(" _-,.()[]")),
                       name.end());
            return boost::to_lower_copy(name);
        };
        for (size_t column = 0; column < table.GetHeader().size(); ++column)
        {
            for (const auto& [unit, factor] : units)
            {
                if (lettersOf(table.GetHeader()[column]) != lettersOf(stem + unit))
                {
                    continue;
                }
                if (boost::contains(table.GetHeader()[column], "Mb") ||
                    boost::contains(table.GetHeader()[column], "Kb"))
                {
                    Fail(table.GetPath(),
                         ": ",
                         Quote(table.GetHeader()[column]),
                         " could mean bits; sizes are in bytes, kB or MB");
                }
                if (m_column)
                {
                    Fail(table.GetPath(),
                         ": columns ",
                         *m_column + 1,
                         " and ",
                         column + 1,
                         " both give ",
                         stem);
                }
                m_column = column;
                m_factor = factor;
            }
        }
    }

    bool Exists() const
    {
        return m_column.has_value();
    }

    bool Is(size_t column) const
    {
        return m_column == column;
    }

    /// The row's cell, or an empty text for a blank.
    std::string_view GetText(const TableReader& table) const
    {
        return !m_column || table.GetCell(*m_column) == "-" ? "" : table.GetCell(*m_column);
    }

    /// The row's value in the base unit. A blank is zero, unless it is `needed`.
    double Read(TableReader& table, bool needed) const
    {
        if (!m_column || (!needed && GetText(table).empty()))
        {
            return 0;
        }
        const double value = table.GetNumber(*m_column);
        if (value < 0 || value > 1e18 / m_factor)
        {
            Fail(table.Where(),
                 ", column ",
                 table.GetLabel(*m_column),
                 ": ",
                 value,
                 value < 0 ? " is negative" : " is too large");
        }
        return value * m_factor;
    }

  private:
    std::optional<size_t> m_column;
    double m_factor = 1;
};

double
ToMilliseconds(double seconds)
{
    return std::round(seconds * 1e12) / 1e9;
}

uint32_t
ToTensorBytes(double bytes, const TableReader& table)
{
    if (bytes > SplitProfile::MAX_TENSOR_BYTES)
    {
        Fail(table.Where(), ": a tensor is past the limit of 1 GB");
    }
    return bytes == 0 ? 0 : std::max(1L, std::lround(bytes));
}

/// The columns that a profile has if it knows of codecs or accuracy.
class CodecColumns
{
  public:
    explicit CodecColumns(const TableReader& table)
        : m_codec(table, "codec", {{"", 1}}),
          m_accuracy(table, "accuracy", {{"", 1}, {"%", 0.01}, {"percent", 0.01}}),
          m_toPhone(table, "to_phone_sd", SIZE_UNITS),
          m_toCloud(table, "to_cloud_sd", SIZE_UNITS),
          m_cellScale(table, "cell_scale", SIZE_UNITS),
          m_coding{UnitColumn(table, "glasses_coding", TIME_UNITS),
                   UnitColumn(table, "phone_coding", TIME_UNITS),
                   UnitColumn(table, "cloud_coding", TIME_UNITS)}
    {
        // A misnamed column would silently count as zero.
        const std::regex near(R"(to.?(phone|cloud).*st?d.*|(glasses|phone|cloud).*coding.*)",
                              std::regex::icase);
        const std::array known{m_toPhone, m_toCloud, m_coding[0], m_coding[1], m_coding[2]};
        for (size_t column = 0; column < table.GetHeader().size() && m_codec.Exists(); ++column)
        {
            if (std::regex_match(table.GetHeader()[column].substr(0, 100), near) &&
                std::none_of(known.begin(), known.end(), [column](const UnitColumn& each) {
                    return each.Is(column);
                }))
            {
                Fail(table.GetPath(),
                     ": name the column ",
                     Quote(table.GetHeader()[column]),
                     " like to_phone_sd_mb or glasses_coding_ms");
            }
        }
    }

    void Read(TableReader& table, Split& split) const
    {
        split.codec = m_codec.GetText(table).empty() ? "none" : m_codec.GetText(table);
        const std::string_view accuracy = m_accuracy.GetText(table);
        const double percent = boost::ends_with(accuracy, "%")
                                   ? table.FindNumber(boost::trim_copy(
                                         std::string(accuracy.substr(0, accuracy.size() - 1))))
                                   : NAN;
        split.accuracy = accuracy.empty()      ? NAN
                         : std::isnan(percent) ? m_accuracy.Read(table, true)
                                               : percent / 100;
        split.toPhoneSpread = ToSpread(m_toPhone.Read(table, false), split.toPhoneBytes);
        split.toCloudSpread = ToSpread(m_toCloud.Read(table, false), split.toCloudBytes);
        split.cellScaleBytes = ToTensorBytes(m_cellScale.Read(table, false), table);
        split.glasses.codingSeconds = m_coding[0].Read(table, false);
        split.phone.codingSeconds = m_coding[1].Read(table, false);
        split.cloud.codingSeconds = m_coding[2].Read(table, false);
    }

    static void AddTo(Table& table, const SplitProfile& profile)
    {
        table.columns.insert(table.columns.end(),
                             {"codec",
                              "accuracy",
                              "to_phone_sd_mb",
                              "to_cloud_sd_mb",
                              "glasses_coding_ms",
                              "phone_coding_ms",
                              "cloud_coding_ms",
                              "cell_scale_mb"});
        auto row = table.rows.begin();
        for (const Split& split : profile.GetSplits())
        {
            row->insert(row->end(),
                        {split.codec,
                         split.accuracy,
                         std::round(split.toPhoneSpread * split.toPhoneBytes) / 1e6,
                         std::round(split.toCloudSpread * split.toCloudBytes) / 1e6,
                         ToMilliseconds(split.glasses.codingSeconds),
                         ToMilliseconds(split.phone.codingSeconds),
                         ToMilliseconds(split.cloud.codingSeconds),
                         split.cellScaleBytes / 1e6});
            ++row;
        }
    }

  private:
    static double ToSpread(double deviation, uint32_t bytes)
    {
        return deviation == 0 ? 0 : std::round(deviation) / bytes;
    }

    UnitColumn m_codec;
    UnitColumn m_accuracy;
    UnitColumn m_toPhone;
    UnitColumn m_toCloud;
    UnitColumn m_cellScale;
    std::array<UnitColumn, 3> m_coding;
};

std::vector<Split>
ReadSplits(TableReader& table)
{
    const auto require =
        [&table](const std::string& stem, const char* usual, const UnitList& units) {
            const UnitColumn column(table, stem, units);
            if (!column.Exists())
            {
                Fail(table.GetPath(), " is no profile: it has no column ", stem, '_', usual);
            }
            return column;
        };
    const auto toPhone = require("to_phone", "mb", SIZE_UNITS);
    const auto toCloud = require("to_cloud", "mb", SIZE_UNITS);
    const std::array times{require("glasses", "ms", TIME_UNITS),
                           require("phone", "ms", TIME_UNITS),
                           require("cloud", "ms", TIME_UNITS)};
    const std::array flops{require("glasses", "mflops", FLOP_UNITS),
                           UnitColumn(table, "phone", FLOP_UNITS),
                           UnitColumn(table, "cloud", FLOP_UNITS)};
    const UnitColumn number(table, "config", {{"", 1}, {"uration", 1}});

    const CodecColumns codecs(table);

    std::vector<Split> splits;
    while (table.Next())
    {
        if (splits.size() == SplitProfile::MAX_CONFIGURATIONS)
        {
            Fail(table.GetPath(),
                 " has more than the limit of ",
                 SplitProfile::MAX_CONFIGURATIONS,
                 " configurations");
        }
        Split& split = splits.emplace_back();
        if (number.Exists() && number.Read(table, true) != static_cast<double>(splits.size()))
        {
            Fail(table.Where(),
                 ": this is configuration ",
                 splits.size(),
                 " by its place; number the rows from 1, or remove that column");
        }
        split.toPhoneBytes = ToTensorBytes(toPhone.Read(table, false), table);
        split.toCloudBytes = ToTensorBytes(toCloud.Read(table, false), table);
        split.glasses.seconds = times[0].Read(table, split.toPhoneBytes == 0);
        split.glasses.flops = flops[0].Read(table, split.glasses.seconds > 0);
        split.phone = {times[1].Read(table, split.toPhoneBytes > 0 && split.toCloudBytes == 0),
                       flops[1].Read(table, false)};
        split.cloud = {times[2].Read(table, split.toCloudBytes > 0), flops[2].Read(table, false)};
        codecs.Read(table, split);
    }
    return splits;
}

} // namespace

Table
ToTable(const SplitProfile& profile)
{
    Table table{{"config", "to_phone_mb", "to_cloud_mb"}};
    for (const std::string device : DEVICE_NAMES)
    {
        table.columns.insert(table.columns.end(), {device + "_ms", device + "_mflops"});
    }
    for (const Split& split : profile.GetSplits())
    {
        auto& row = table.rows.emplace_back();
        row = {static_cast<double>(table.rows.size()),
               split.toPhoneBytes / 1e6,
               split.toCloudBytes / 1e6};
        for (const Partition& part : {split.glasses, split.phone, split.cloud})
        {
            row.insert(row.end(), {ToMilliseconds(part.seconds), part.flops / 1e6});
        }
    }
    if (std::any_of(profile.GetSplits().begin(), profile.GetSplits().end(), [](const Split& split) {
            return !std::isnan(split.accuracy) || split.codec != "none" ||
                   split.toPhoneSpread + split.toCloudSpread + split.glasses.codingSeconds > 0;
        }))
    {
        CodecColumns::AddTo(table, profile);
    }
    return table;
}

SplitProfile
ReadProfile(const std::string& path, FileStamp& stamp)
{
    GetInputLog().insert(path);
    LineReader lines(path);
    if (boost::starts_with(lines.Peek(), "# sew profile format") &&
        !boost::starts_with(lines.Peek(), PROFILE_MARK))
    {
        Fail(path, " is a profile in a format that is newer than this release");
    }
    const bool json =
        boost::starts_with(boost::trim_left_copy(std::string(lines.Peek().substr(0, 100))), "{");
    std::string text;
    std::vector<Split> splits;
    if (json)
    {
        text = lines.ReadRest();
        stamp = lines.Finish();
    }
    else
    {
        TableReader table(std::move(lines));
        splits = ReadSplits(table);
        stamp = table.Finish();
    }
    try
    {
        return SplitProfile(json ? ParseSystemJson(text) : std::move(splits));
    }
    catch (const Error& error)
    {
        Fail(path, ": ", error.what());
    }
}

void
ReadLayerTimes(const std::string& path, const LayerGraph& graph, SplitSettings& settings)
{
    const auto& layers = graph.GetLayers();
    std::unordered_map<std::string, size_t> indices;
    for (size_t i = 0; i < layers.size(); ++i)
    {
        indices.emplace(layers[i].name, i);
    }
    TableReader table{LineReader(path)};
    const size_t nameColumn = table.FindColumn("layer", settings.NameOf("layerSeconds"));
    std::map<size_t, UnitColumn> columns;
    for (size_t device = 0; device < DEVICE_NAMES.size(); ++device)
    {
        if (const UnitColumn column(table, DEVICE_NAMES[device], TIME_UNITS); column.Exists())
        {
            columns.emplace(device, column);
            settings.layerSeconds[device].assign(layers.size(), 0);
        }
        else if (std::any_of(table.GetHeader().begin(),
                             table.GetHeader().end(),
                             [device](const std::string& name) {
                                 return boost::icontains(name, DEVICE_NAMES[device]);
                             }))
        {
            Fail(path,
                 ": the column for the ",
                 DEVICE_NAMES[device],
                 " must be named ",
                 DEVICE_NAMES[device],
                 "_ms, _us or _s");
        }
    }
    if (columns.empty())
    {
        Fail(path, " has none of the columns glasses_ms, phone_ms and cloud_ms");
    }

    std::vector<bool> listed(layers.size());
    while (table.Next())
    {
        const std::string name(table.GetCell(nameColumn));
        const auto found = indices.find(name);
        if (found == indices.end() || listed[found->second])
        {
            Fail(table.Where(),
                 ": ",
                 Quote(name),
                 found == indices.end()
                     ? " is no layer of the network; sew split lists them in its -layers.csv"
                     : " is listed twice");
        }
        listed[found->second] = true;
        for (const auto& [device, column] : columns)
        {
            settings.layerSeconds[device][found->second] =
                column.Read(table, layers[found->second].flops > 0);
        }
    }
    for (size_t i = 0; i < layers.size(); ++i)
    {
        if (!listed[i] && layers[i].flops > 0)
        {
            Fail(path, " has no time for the layer ", Quote(layers[i].name));
        }
    }
}

} // namespace ns3::sew
