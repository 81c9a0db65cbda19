// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-iperf-log.h"

#include "ns3/sew-cell.h"
#include "ns3/sew-error.h"
#include "ns3/sew-iperf-json.h"
#include "ns3/sew-quantity.h"
#include "ns3/sew-trace-logs.h"

#include <boost/algorithm/string.hpp>
#include <cmath>
#include <regex>
#include <set>

namespace ns3::sew
{

namespace
{

/// iperf's bytes come in powers of 1,024, and its bits in powers of 1,000.
double
ToBits(const std::string& number, const std::string& prefix, const std::string& base)
{
    const size_t power = prefix.empty() ? 0 : std::string_view(" KMGT").find(prefix);
    return ToNumber(number).value_or(NAN) *
           (base == "bits" ? std::pow(1000, power) : 8 * std::pow(1024, power));
}

/// As in "[  5][TX-C]  0.00-1.00 sec  1.25 MBytes  21.0 Mbits/sec".
std::optional<IperfInterval>
ParseIperfText(std::string_view line)
{
    static const std::regex pattern(
        R"(\[ *\*?(\d+|SUM)[^\]]*\](?:\[(.)X-.\])? +([\d.]+) ?- *([\d.]+) +sec +([\d.]+) ([KMGT]?)Bytes +([\d.]+) ([KMGT]?)(bits|Bytes)/sec)");
    std::cmatch parts;
    line = line.substr(std::min(line.find('['), line.size()), 200);
    if (!std::regex_search(line.data(), line.data() + line.size(), parts, pattern))
    {
        return std::nullopt;
    }
    return IperfInterval{ToNumber(parts.str(3)).value_or(NAN),
                         ToNumber(parts.str(4)).value_or(NAN),
                         ToBits(parts[7], parts[8], parts[9]),
                         ToBits(parts[5], parts[6], "Bytes"),
                         parts[1] == "SUM" ? "" : parts.str(1),
                         parts[2] == "R"};
}

/// A line of iperf 2's CSV.
struct IperfRow
{
    IperfInterval interval;
    std::string from; ///< an address and a port
    std::string to;
    bool dashed; ///< the interval is one cell, as it always was before iperf 2.2
};

/// A stamp, two addresses with ports, the stream, the interval, bytes and bit/s. UDP adds five
/// cells or more, and first the jitter, which a sender gives as zero. TCP's count of calls there is
/// not.
std::optional<IperfRow>
ParseIperfCsv(std::string_view line)
{
    std::vector<std::string> cells;
    boost::split(cells, line, [](char c) { return c == ',' || c == ';' || c == '\t'; });
    for (std::string& cell : cells)
    {
        boost::trim_if(cell, [](char c) { return c == ' ' || c == '"'; });
    }
    const size_t dash = cells.size() < 9 ? std::string::npos : cells[6].find('-');
    if (dash != std::string::npos)
    {
        cells.insert(cells.begin() + 7, cells[6].substr(dash + 1));
        cells[6].resize(dash);
    }
    const auto number = [&cells](size_t cell) { return ToNumber(cells[cell]).value_or(NAN); };
    if (cells.size() < 10 || std::isnan(number(2) + number(5) + number(6) + number(7) + number(9)))
    {
        return std::nullopt;
    }
    IperfInterval interval{number(6), number(7), number(9), 0, cells[5] == "-1" ? "" : cells[5]};
    interval.offered = cells.size() >= 15 && number(10) == 0;
    return IperfRow{interval,
                    cells[1] + ' ' + cells[2],
                    cells[3] + ' ' + cells[4],
                    dash != std::string::npos};
}

bool
StartsJson(std::string_view text)
{
    return text.substr(0, 1) == "{" ||
           (boost::contains(text, "\n{") && boost::contains(text, "\"start\""));
}

/// Reads the forms that have a line for each interval.
class IperfLines
{
  public:
    explicit IperfLines(IperfIntervals& intervals)
        : m_intervals(intervals)
    {
    }

    /// Returns the format.
    const char* Read(LineReader& lines)
    {
        while (lines.Next(m_line))
        {
            if (const auto interval = Has("/sec") ? ParseIperfText(m_line) : std::nullopt)
            {
                AddText(*interval);
            }
            else if (const auto row = ParseIperfCsv(m_line))
            {
                AddCsv(*row);
            }
            // [FD1] is the sum of both directions.
            else if ((Has(" sec ") && Has("Bytes") && !Has("[FD")) ||
                     (m_csv && m_line.find_first_of("+-0123456789") == 0 && !Has("--")))
            {
                Fail("line ", lines.GetLineNumber(), " is no whole interval: ", Quote(m_line));
            }
            else
            {
                ReadRemark();
            }
        }
        if (!m_steps)
        {
            Fail("it has no intervals, or only totals; run iperf with -i 1");
        }
        for (IperfInterval& interval : m_rows)
        {
            interval.offered = m_carried.count(interval.reverse) == 0;
            m_intervals.Add(std::move(interval));
        }
        return m_csv ? "iperf csv" : "iperf text";
    }

  private:
    bool Has(std::string_view word) const
    {
        return m_line.find(word) != std::string_view::npos;
    }

    void AddText(IperfInterval interval)
    {
        if (m_quoted || Has("omitted") || Has("sender") || Has("receiver"))
        {
            return;
        }
        interval.offered = m_udp && !Has("%"); // only a receiver counts losses, in per cent
        interval.reverse = interval.reverse != m_reverse;
        Add(interval, Has("*") != (m_accepted.count(interval.stream) > 0));
    }

    void AddCsv(const IperfRow& row)
    {
        if (!m_csv)
        {
            m_csv = row;
        }
        // Both directions of one connection have its number.
        Add(row.interval, row.from == m_csv->to || row.to == m_csv->from);
    }

    /// `turned` says that a stream of iperf 2 runs the other way. A sum runs as the stream before
    /// it, and is left out if that runs both ways, since it then adds both up.
    void Add(IperfInterval interval, bool turned)
    {
        if (!interval.stream.empty())
        {
            m_turned = turned;
            m_duplex = (m_turns[interval.stream] |= turned ? 2 : 1) == 3;
        }
        else if (m_duplex)
        {
            return;
        }
        interval.reverse = interval.reverse != m_turned;
        m_steps = m_steps || interval.start > 0;
        if (interval.start > 0 && !interval.offered)
        {
            m_carried.insert(interval.reverse);
        }
        m_csv ? m_rows.push_back(std::move(interval)) : m_intervals.Add(std::move(interval));
    }

    void ReadRemark()
    {
        const bool begins =
            Has("Connecting to host") || Has("listening on") || Has("Client connecting");
        m_udp = Has("UDP") || Has("Datagrams") || (m_udp && !begins);
        m_reverse = Has("Reverse mode") || (m_reverse && !begins);
        m_quoted = Has("Server output") || (m_quoted && !Has("Connecting to host"));
        // In iperf 2, the side that accepts a connection receives.
        static const std::regex listens(R"(listening on \w+ port (\d+))");
        static const std::regex connects(
            R"((\d+)\] local \S+ port (\d+) connected with \S+ port (\d+))");
        const std::string line(m_line.substr(0, 200));
        if (std::smatch parts; std::regex_search(line, parts, listens))
        {
            m_port = parts[1];
        }
        else if (std::regex_search(line, parts, connects))
        {
            m_port = m_port.empty() ? parts.str(3) : m_port;
            m_accepted.erase(parts[1]);
            m_turns.erase(parts[1]);
            if (parts[2] == m_port)
            {
                m_accepted.insert(parts[1]);
            }
        }
    }

    IperfIntervals& m_intervals;
    std::string_view m_line;
    std::map<std::string, int> m_turns; ///< a bit for each way that a stream has run
    std::vector<IperfInterval> m_rows; ///< of the CSV; a later one may show them to be a receiver's
    std::optional<IperfRow> m_csv;     ///< its first row
    std::set<bool> m_carried;          ///< the directions that are no UDP sender's
    std::string m_port;                ///< on which the test's servers listen
    std::set<std::string> m_accepted;  ///< the streams that came to that port
    bool m_turned = false;             ///< the last stream
    bool m_duplex = false;             ///< the same
    bool m_steps = false;              ///< there is more than totals
    bool m_udp = false;
    bool m_reverse = false;
    bool m_quoted = false; ///< the server's report, inside the client's
};

} // namespace

bool
LooksLikeIperf(std::string_view start)
{
    std::vector<std::string> lines;
    boost::split(lines, start, boost::is_any_of("\r\n"));
    return StartsJson(start) ||
           std::any_of(lines.begin(), lines.end(), [](const std::string& line) {
               const auto row = ParseIperfCsv(line);
               return boost::contains(line, "] Interval") || boost::contains(line, "istart,iend") ||
                      ParseIperfText(line) || (row && row->dashed);
           });
}

RateTrace
ReadIperf(LineReader lines, const TraceRequest& request)
{
    RateTrace trace = StartLog("iperf3", "bps", request);
    IperfIntervals intervals;
    std::string complaint;
    try
    {
        if (StartsJson(boost::trim_left_copy(std::string(lines.Peek().substr(0, 4096)))))
        {
            complaint = ReadIperfJson(lines, intervals);
        }
        else
        {
            trace.format = IperfLines(intervals).Read(lines);
        }
        intervals.Finish(request, trace);
    }
    catch (const Error& error)
    {
        Fail(lines.GetPath(), ": ", error.what(), complaint);
    }
    trace.file = lines.Finish();
    return trace;
}

} // namespace ns3::sew
