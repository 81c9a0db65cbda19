// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-iperf-log.h"

#include "ns3/sew-error.h"
#include "ns3/sew-iperf-intervals.h"
#include "ns3/sew-quantity.h"
#include "ns3/sew-trace-logs.h"

#include <boost/algorithm/string.hpp>
#include <cmath>
#include <nlohmann/json.hpp>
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
        R"(\[ *(\*?)(\d+|SUM)[^\]]*\](?:\[(.)X-.\])? +([\d.]+) ?- *([\d.]+) +sec +([\d.]+) ([KMGT]?)Bytes +([\d.]+) ([KMGT]?)(bits|Bytes)/sec)");
    std::cmatch parts;
    line = line.substr(std::min(line.find('['), line.size()), 200);
    if (!std::regex_search(line.data(), line.data() + line.size(), parts, pattern))
    {
        return std::nullopt;
    }
    return IperfInterval{ToNumber(parts.str(4)).value_or(NAN),
                         ToNumber(parts.str(5)).value_or(NAN),
                         ToBits(parts[8], parts[9], parts[10]),
                         ToBits(parts[6], parts[7], "Bytes"),
                         parts[2] == "SUM" ? "" : parts.str(2),
                         parts[1] == "*" || parts[3] == "R"};
}

/// A stamp, two addresses with ports, the stream, the interval, bytes and bit/s. Since iperf 2.2
/// the interval has two cells. `jitter` gets that of a UDP test.
std::optional<IperfInterval>
ParseIperfCsv(std::string_view line, bool twoCells, std::optional<double>& jitter)
{
    std::vector<std::string> cells;
    boost::split(cells, line, boost::is_any_of(",;\t"));
    for (std::string& cell : cells)
    {
        boost::trim_if(cell, boost::is_any_of(" \""));
    }
    if (const size_t dash = cells.size() < 9 ? std::string::npos : cells[6].find('-');
        dash != std::string::npos)
    {
        cells.insert(cells.begin() + 7, cells[6].substr(dash + 1));
        cells[6].resize(dash);
        twoCells = true;
    }
    if (!twoCells || cells.size() < 10 || !ToNumber(cells[2]) || !ToNumber(cells[5]))
    {
        return std::nullopt;
    }
    const auto start = ToNumber(cells[6]);
    const auto end = ToNumber(cells[7]);
    const auto rate = ToNumber(cells[9]);
    jitter = cells.size() >= 15 ? ToNumber(cells[10]) : std::nullopt;
    return start && end && rate
               ? std::optional(
                     IperfInterval{*start, *end, *rate, 0, cells[5] == "-1" ? "" : cells[5]})
               : std::nullopt;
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
            std::optional<double> jitter;
            if (const auto interval = Has("/sec") ? ParseIperfText(m_line) : std::nullopt)
            {
                AddText(*interval);
            }
            else if (const auto row = ParseIperfCsv(m_line, m_named, jitter))
            {
                m_csv.push_back(*row);
                m_udp = m_udp || (jitter && !m_named);
                m_jitter = m_jitter || (row->start > 0 && jitter > 0);
                m_steps = m_steps || row->start > 0;
            }
            else if ((Has(" sec ") && Has("Bytes")) ||
                     (!m_csv.empty() && m_line.find_first_of("+0123456789") == 0))
            {
                Fail("line ", lines.GetLineNumber(), " is no whole interval: ", Quote(m_line));
            }
            else
            {
                ReadRemark();
            }
        }
        for (IperfInterval& interval : m_csv)
        {
            interval.offered = m_udp && !m_jitter;
            m_intervals.Add(interval);
        }
        if (!m_steps)
        {
            Fail("it has no intervals, or only totals; run iperf with -i 1");
        }
        return m_csv.empty() ? "iperf text" : "iperf csv";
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
        // Only the last interval of a test may be too short to show.
        if (m_instant && interval.start > 0 && interval.end > interval.start)
        {
            Fail("its intervals are shorter than the digits of their times; use iperf's CSV or "
                 "JSON");
        }
        m_instant = interval.start == interval.end && interval.start == m_lastEnd;
        m_lastEnd = interval.end;
        m_steps = m_steps || interval.start > 0;
        interval.offered = m_udp && !Has("%"); // only a receiver counts losses, in per cent
        m_accepted =
            interval.stream.empty() ? m_accepted : m_acceptedStreams.count(interval.stream) > 0;
        interval.reverse = (interval.reverse != m_reverse) != m_accepted;
        m_intervals.Add(interval);
    }

    void ReadRemark()
    {
        const bool begins =
            Has("Connecting to host") || Has("listening on") || Has("Client connecting");
        m_named = m_named || Has("istart");
        m_udp = Has("UDP") || Has("Datagrams") || Has(",jitter") || (m_udp && !begins);
        m_reverse = Has("Reverse mode") || (m_reverse && !begins);
        m_quoted = Has("Server output") || (m_quoted && !Has("Connecting to host"));
        m_lastEnd = begins ? 0 : m_lastEnd;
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
            m_acceptedStreams.erase(parts[1]);
            if (parts[2] == m_port)
            {
                m_acceptedStreams.insert(parts[1]);
            }
        }
    }

    IperfIntervals& m_intervals;
    std::string_view m_line;
    std::vector<IperfInterval> m_csv; ///< only their last line may show that they are UDP
    std::string m_port;               ///< on which the test's servers listen
    std::set<std::string> m_acceptedStreams;
    double m_lastEnd = 0;
    bool m_accepted = false; ///< the last stream, to which a sum belongs
    bool m_instant = false;  ///< the last interval showed no length
    bool m_named = false;    ///< the CSV has a header
    bool m_udp = false;
    bool m_jitter = false;
    bool m_reverse = false;
    bool m_quoted = false; ///< the server's report, inside the client's
    bool m_steps = false;  ///< there is more than totals
};

/// Takes the intervals' sums out of one JSON document as they are parsed, so that a long log never
/// becomes one large tree.
class IperfJson
{
  public:
    using Json = nlohmann::json;

    explicit IperfJson(IperfIntervals& intervals)
        : m_intervals(intervals)
    {
    }

    /// Reads up to the end of the document.
    void Read(std::istream& text)
    {
        try
        {
            std::ignore =
                Json::parse(text, [this](int depth, Json::parse_event_t event, Json& value) {
                    return Take(static_cast<size_t>(depth), event, value);
                });
        }
        catch (const End&) // the parser would refuse whatever follows
        {
            m_keys.assign(1, "");
        }
    }

    std::string complaint;

  private:
    struct End
    {
    };

    bool Take(size_t depth, Json::parse_event_t event, const Json& value)
    {
        if (event == Json::parse_event_t::key)
        {
            m_keys.resize(depth);
            m_keys.back() = value;
        }
        else if (event == Json::parse_event_t::value && depth == 1 && value.is_string())
        {
            m_event = m_keys[0] == "event" ? value.get<std::string>() : m_event;
            complaint =
                m_keys[0] == "error" ? "iperf3 said " + Quote(value.get<std::string>()) : complaint;
        }
        else if (event == Json::parse_event_t::object_end)
        {
            if (depth == 0)
            {
                throw End();
            }
            const size_t level = m_keys[0] == "intervals"                       ? 2
                                 : m_keys[0] == "data" && m_event == "interval" ? 1
                                                                                : 0;
            if (level > 0 && depth == level + 1 && m_keys.size() > level &&
                boost::starts_with(m_keys[level], "sum"))
            {
                Add(value);
            }
            m_sums = depth == level ? 0 : m_sums;
            return depth > level;
        }
        return true;
    }

    void Add(const Json& sum)
    {
        // Before 3.11, both sums of a two-way test had the same key.
        const bool second = m_sums++ > 0;
        const double seconds = sum.at("seconds");
        double& clock = m_clocks[second ? 1 : 0];
        IperfInterval interval{sum.value("start", clock), 0, sum.at("bits_per_second")};
        interval.end = sum.value("end", interval.start + seconds);
        interval.bits = interval.rate * seconds;
        interval.reverse = m_reverse = second ? !m_reverse : !sum.value("sender", true);
        interval.offered = sum.contains("packets") && !sum.contains("lost_packets");
        if (!sum.value("omitted", false))
        {
            clock = interval.end;
            m_intervals.Add(interval);
        }
    }

    IperfIntervals& m_intervals;
    std::vector<std::string> m_keys{""}; ///< the path to the value
    std::string m_event;                 ///< of a line of --json-stream
    size_t m_sums = 0;                   ///< in this interval so far
    bool m_reverse = false;              ///< the last sum's direction
    std::array<double, 2> m_clocks{};    ///< for sums that state no start
};

/// Warnings may stand between the documents.
void
ReadIperfJson(LineReader& lines, IperfIntervals& intervals, std::string& complaint)
{
    std::istringstream text(lines.ReadRest());
    IperfJson json(intervals);
    for (std::string other; (text >> std::ws).good();)
    {
        if (text.peek() == '{')
        {
            json.Read(text);
        }
        else
        {
            std::getline(text, other);
        }
    }
    complaint = json.complaint.empty() ? "" : "; " + json.complaint;
}

} // namespace

bool
LooksLikeIperf(std::string_view start)
{
    std::vector<std::string> lines;
    boost::split(lines, start, boost::is_any_of("\r\n"));
    return StartsJson(start) ||
           std::any_of(lines.begin(), lines.end(), [](const std::string& line) {
               std::optional<double> jitter;
               return boost::contains(line, "] Interval") || boost::contains(line, "istart,iend") ||
                      ParseIperfText(line) || ParseIperfCsv(line, false, jitter);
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
            ReadIperfJson(lines, intervals, complaint);
        }
        else
        {
            trace.format = IperfLines(intervals).Read(lines);
        }
        intervals.Finish(request, trace);
    }
    catch (const nlohmann::json::exception& error)
    {
        Fail(lines.GetPath(), " is not the whole JSON of iperf3:", JsonCause(error));
    }
    catch (const Error& error)
    {
        Fail(lines.GetPath(), ": ", error.what(), complaint);
    }
    trace.file = lines.Finish();
    return trace;
}

} // namespace ns3::sew
