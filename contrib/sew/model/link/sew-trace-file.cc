// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-trace-file.h"

#include "ns3/sew-error.h"
#include "ns3/sew-quantity.h"
#include "ns3/sew-table-reader.h"

#include <algorithm>
#include <boost/algorithm/string.hpp>

namespace ns3::sew
{

namespace
{
constexpr std::string_view KOMONDOR_MARK = "KOMONDOR SIMULATION";

/// Bare numbers above this many Mbit/s are more likely kbit/s or bit/s.
constexpr double LARGEST_BARE_MBPS = 10'000;

/// Bare time stamps this many seconds apart are more likely milliseconds.
constexpr double LONGEST_BARE_ROW = 50;

std::vector<std::string>
WordsOf(const std::string& name)
{
    std::vector<std::string> words;
    boost::split(words, name, boost::is_any_of(" _-.,:()[]"), boost::token_compress_on);
    words.erase(std::remove(words.begin(), words.end(), ""), words.end());
    return words;
}

/// The rate unit that a column's name states, as in "uplink_Mbps"; empty if none.
std::string
RateUnitIn(const std::string& name)
{
    for (const std::string& word : WordsOf(name))
    {
        if (FindUnit(word, Dimension::RATE) && word != "b/s")
        {
            return word;
        }
        // Once letter case is lost, "bps" is still bits by custom, but "b/s" could be either.
        for (const char* unit : {"kbps", "Mbps", "Gbps", "kbit/s", "Mbit/s", "Gbit/s"})
        {
            if (boost::iends_with(word, unit) && !boost::ends_with(word, "Bps"))
            {
                return unit;
            }
        }
    }
    return boost::iequals(name, "bits_per_second") ? "bps" : "";
}

/// The seconds in the time unit that a column's name ends with, as in "time_ms".
std::optional<double>
TimeUnitIn(const std::string& name)
{
    const auto words = WordsOf(boost::to_lower_copy(name));
    const std::string last = words.empty() ? "" : words.back();
    return last == "seconds" || last == "sec" || last == "secs" ? 1
                                                                : FindUnit(last, Dimension::TIME);
}

bool
NamesTime(const std::string& name)
{
    const auto words = WordsOf(boost::to_lower_copy(name));
    static const std::vector<std::string>
        stems{"t", "time", "timestamp", "elapsed", "sec", "seconds", "s", "ms"};
    return !words.empty() && std::count(stems.begin(), stems.end(), words[0]) > 0 &&
           (words.size() == 1 || TimeUnitIn(name) || words[1] == "stamp");
}

std::optional<size_t>
ChooseTimeColumn(const TableReader& table, const TraceRequest& request)
{
    if (!request.time.empty() && request.time != "none")
    {
        return table.FindColumn(request.time, request.option + "Time");
    }
    const auto& header = table.GetHeader();
    if (const auto named = std::find_if(header.begin(), header.end(), NamesTime);
        named != header.end())
    {
        return named - header.begin();
    }
    const auto& first = table.GetFirstCells(0).numbers;
    const bool rising = first.size() > 1 && std::is_sorted(first.begin(), first.end()) &&
                        first.front() < first.back();
    const bool alone =
        table.GetWidth() == 1 || (table.GetWidth() == 2 && table.GetFirstCells(1).numbers.empty());
    return header.empty() && rising && !alone && request.column != "1" ? std::optional<size_t>(0)
                                                                       : std::nullopt;
}

size_t
ChooseRateColumn(const TableReader& table, const TraceRequest& request, std::optional<size_t> time)
{
    if (!request.column.empty())
    {
        return table.FindColumn(request.column, request.option + "Column");
    }
    std::vector<size_t> numeric;
    std::vector<size_t> withUnit;
    for (size_t column = 0; column < table.GetWidth(); ++column)
    {
        if (column != time && !RateUnitIn(table.GetLabel(column)).empty())
        {
            withUnit.push_back(column);
        }
        if (column != time &&
            (table.GetWidth() == 1 || !table.GetFirstCells(column).numbers.empty()))
        {
            numeric.push_back(column);
        }
    }
    const auto& candidates = withUnit.empty() ? numeric : withUnit;
    if (candidates.empty())
    {
        Fail(table.GetPath(), " has no column of rates");
    }
    if (candidates.size() > 1)
    {
        std::vector<std::string> labels;
        for (size_t i = 0; i < std::min<size_t>(candidates.size(), 30); ++i)
        {
            labels.push_back(table.GetLabel(candidates[i]));
        }
        Fail(table.GetPath(),
             ": the rates could be in any of the columns ",
             ListOf(labels),
             "; choose one with ",
             request.option,
             "Column");
    }
    return candidates[0];
}

double
Median(std::vector<double> values, double ifNone)
{
    if (values.empty())
    {
        return ifNone;
    }
    const auto middle = values.begin() + static_cast<ptrdiff_t>(values.size() - 1) / 2;
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

/// Each row lasts until the next stamp. Rows with one stamp share that time equally, and the last
/// stamp lasts for the median gap.
std::vector<double>
RowLengths(const std::vector<double>& stamps, double& medianGap)
{
    std::vector<double> gaps;
    for (size_t row = 1; row < stamps.size(); ++row)
    {
        if (stamps[row] > stamps[row - 1])
        {
            gaps.push_back(stamps[row] - stamps[row - 1]);
        }
    }
    medianGap = Median(std::move(gaps), 1);
    std::vector<double> lengths;
    lengths.reserve(stamps.size());
    for (auto first = stamps.begin(); first != stamps.end();)
    {
        const auto next =
            std::find_if(first, stamps.end(), [first](double t) { return t > *first; });
        const double gap = next == stamps.end() ? medianGap : *next - *first;
        lengths.insert(lengths.end(), next - first, gap / static_cast<double>(next - first));
        first = next;
    }
    return lengths;
}

void
SetTimes(RateTrace& trace, const std::vector<double>& stamps, const TraceRequest& request)
{
    double medianGap = 0;
    trace.seconds = RowLengths(stamps, medianGap);
    const auto unit = TimeUnitIn(trace.timeColumn);
    if (!unit && medianGap >= LONGEST_BARE_ROW)
    {
        Fail(trace.file.path,
             ": the time stamps are ",
             medianGap,
             " apart in no stated unit; name their column time_s or time_ms, or give ",
             request.option,
             "Time=none");
    }
    for (double& length : trace.seconds)
    {
        length *= unit.value_or(1);
    }
    if (medianGap * unit.value_or(1) < 1e-6)
    {
        Fail(trace.file.path, ": rows shorter than 1 us are past the limit");
    }
}

/// The columns that `sew record` adds to a trace.
class RecordingColumns
{
  public:
    RecordingColumns(const TableReader& table, RateTrace& trace)
    {
        for (size_t column = 0; column < table.GetHeader().size(); ++column)
        {
            const std::string& name = table.GetHeader()[column];
            if (boost::istarts_with(name, "ms_for_"))
            {
                const auto least =
                    trace.sizes.empty() ? 1 : static_cast<uint64_t>(trace.sizes.back()) + 1;
                trace.sizes.push_back(
                    static_cast<double>(ParseCount(name.substr(7),
                                                   least,
                                                   UINT32_MAX,
                                                   table.GetPath() + ", column " + name)));
                m_sizes.push_back(column);
            }
        }
        if (m_sizes.size() == 1)
        {
            Fail(table.GetPath(), ": a recording needs at least two ms_for_ columns");
        }
        if (!m_sizes.empty())
        {
            m_back = table.FindColumn("ms_back", "a recording");
            m_busy = table.FindColumn("ms_back_busy", "a recording");
            trace.format = "recording";
        }
    }

    /// Adds the row's times, as bits at its rate in bit/s.
    void Read(TableReader& table, double rate, RateTrace& trace) const
    {
        const auto bits = [&](size_t column, double bytes) {
            const double ms = table.GetNumber(column);
            if (ms < 0)
            {
                Fail(table.Where(), ": the time ", ms, " is negative");
            }
            return rate > 0 ? rate * ms / 1e3 : 8 * bytes;
        };
        for (size_t i = 0; i < m_sizes.size(); ++i)
        {
            trace.sizeBits.push_back(bits(m_sizes[i], trace.sizes[i]));
        }
        if (!m_sizes.empty())
        {
            trace.backBits.push_back(bits(m_back, trace.sizes[0]));
            trace.busyBits.push_back(bits(m_busy, trace.sizes[0]));
        }
    }

    void SetMedians(RateTrace& trace) const
    {
        for (size_t i = 0; i < m_sizes.size(); ++i)
        {
            std::vector<double> seconds;
            for (size_t row = 0; row < trace.rates.size(); ++row)
            {
                if (trace.rates[row] > 0)
                {
                    seconds.push_back(trace.sizeBits[row * m_sizes.size() + i] / trace.rates[row]);
                }
            }
            // A larger message never takes less time.
            trace.typical.push_back(std::max(i == 0 ? 1e-9 : trace.typical.back(),
                                             Median(std::move(seconds), trace.sizes[i])));
        }
    }

  private:
    std::vector<size_t> m_sizes;
    size_t m_back = 0;
    size_t m_busy = 0;
};

RateTrace
ReadTable(TableReader table, const TraceRequest& request)
{
    const auto time = ChooseTimeColumn(table, request);
    const size_t column = ChooseRateColumn(table, request, time);
    const bool timed = time && time != column && request.timed && request.time != "none";
    RateTrace trace;
    trace.format = "table";
    trace.column = table.GetLabel(column);
    trace.unit = request.unit.empty() ? RateUnitIn(trace.column) : request.unit;
    if (trace.unit.empty() && !table.GetHeader().empty() && !request.relative)
    {
        Fail(table.GetPath(),
             ": column ",
             Quote(trace.column),
             " does not name its unit; give ",
             request.option,
             "Unit=Mbps, kbps or bps");
    }
    if (timed && table.GetFirstCells(*time).numbers.empty())
    {
        Fail(table.GetPath(),
             ": the time stamps in column ",
             Quote(table.GetLabel(*time)),
             " are not numbers; give ",
             request.option,
             "Time=none to take one row a second");
    }
    const RecordingColumns recording(table, trace);
    const double factor = FindUnit(trace.unit, Dimension::RATE).value_or(1e6);
    std::vector<double> stamps;
    while (trace.rates.size() < request.rows && table.Next())
    {
        const double rate = table.GetNumber(column);
        if (rate < 0)
        {
            Fail(table.Where(), ": the rate ", rate, " is negative");
        }
        if (rate > LARGEST_BARE_MBPS && trace.unit.empty() && !request.relative)
        {
            Fail(table.Where(),
                 ": ",
                 ToText(rate),
                 " is too large to be taken for Mbit/s; give ",
                 request.option,
                 "Unit=Mbps, kbps or bps");
        }
        trace.rates.push_back(rate * factor);
        recording.Read(table, rate * factor, trace);
        if (timed)
        {
            stamps.push_back(table.GetNumber(*time));
            if (stamps.size() > 1 && stamps.back() < stamps[stamps.size() - 2])
            {
                Fail(table.Where(),
                     ": time runs backwards in column ",
                     table.GetLabel(*time),
                     "; sort the rows, or give ",
                     request.option,
                     "Time=none");
            }
        }
    }
    recording.SetMedians(trace);
    trace.file = table.Finish();
    if (timed)
    {
        trace.timeColumn = table.GetLabel(*time);
        SetTimes(trace, stamps, request);
    }
    return trace;
}

/// A record is a header line, the stations' throughput in Mbit/s, and lines that we do not need.
RateTrace
ReadKomondor(LineReader lines, const TraceRequest& request)
{
    if (!request.unit.empty() && FindUnit(request.unit, Dimension::RATE) != 1e6)
    {
        Fail(request.option, "Unit: Komondor writes Mbit/s, not ", request.unit);
    }
    if (!request.time.empty() && request.time != "none")
    {
        Fail(request.option, "Time: a Komondor file has no time stamps");
    }
    RateTrace trace;
    trace.format = "komondor";
    trace.unit = "Mbps";
    trace.column = request.column.empty() ? "1" : request.column;
    const size_t station =
        ParseCount(trace.column, 1, TableReader::MAX_COLUMNS, request.option + "Column") - 1;
    std::vector<std::string> cells;
    bool afterHeader = false;
    for (std::string_view line; trace.rates.size() < request.rows && lines.Next(line);)
    {
        if (!afterHeader || line.empty())
        {
            afterHeader = afterHeader || line.find(KOMONDOR_MARK) != std::string_view::npos;
            continue;
        }
        afterHeader = false;
        const auto where = [&lines] {
            return Concat(lines.GetPath(), " line ", lines.GetLineNumber());
        };
        boost::split(cells, line, boost::is_any_of(","));
        if (station >= cells.size() || (cells.size() > 1 && request.column.empty()))
        {
            Fail(where(),
                 " has ",
                 cells.size(),
                 " stations; choose one with ",
                 request.option,
                 "Column");
        }
        const auto rate = ToNumber(boost::trim_copy(cells[station]));
        if (!rate || !std::isfinite(*rate) || *rate < 0)
        {
            Fail(where(), ": ", Quote(cells[station]), " is not a throughput");
        }
        trace.rates.push_back(*rate * 1e6);
    }
    if (afterHeader)
    {
        Fail(lines.GetPath(), " is cut short: its last record has no throughput");
    }
    trace.file = lines.Finish();
    return trace;
}
} // namespace

RateTrace
ReadTraceFile(const std::string& path, const TraceRequest& request)
{
    if (!request.unit.empty() && !FindUnit(request.unit, Dimension::RATE))
    {
        Fail(request.option,
             "Unit: ",
             Quote(request.unit),
             " is not a unit such as bps, kbps, Mbps, Gbps or MB/s");
    }
    LineReader lines(path);
    const std::string start = boost::trim_left_copy(std::string(lines.Peek().substr(0, 4096)));
    if (boost::starts_with(start, "# sew recording") && !boost::starts_with(start, RECORDING_MARK))
    {
        Fail(path, " is a recording in a format that is newer than this release");
    }
    if (boost::starts_with(start, "{"))
    {
        Fail(path, " is JSON; a trace is a table or a Komondor log");
    }
    RateTrace trace = start.find(KOMONDOR_MARK) != std::string::npos
                          ? ReadKomondor(std::move(lines), request)
                          : ReadTable(TableReader(std::move(lines)), request);
    if (request.rows != TraceRequest().rows && trace.rates.size() < request.rows)
    {
        Fail(request.option, "Rows: ", path, " has only ", trace.rates.size(), " rows");
    }
    trace.unit = trace.unit.empty() ? "Mbps" : trace.unit;

    if (trace.GetPeak() > 1e18)
    {
        Fail(path, " has a rate above the limit of 1e18 bit/s");
    }
    return trace;
}

} // namespace ns3::sew
