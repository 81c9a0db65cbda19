// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-iperf-json.h"

#include "ns3/sew-error.h"

#include <boost/algorithm/string/predicate.hpp>
#include <nlohmann/json.hpp>

namespace ns3::sew
{

namespace
{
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
            complaint = m_keys[0] == "error" ? "; iperf3 said " + Quote(value.get<std::string>())
                                             : complaint;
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
} // namespace

std::string
ReadIperfJson(LineReader& lines, IperfIntervals& intervals)
try
{
    std::istringstream text(lines.ReadRest());
    IperfJson json(intervals);
    for (std::string warning; (text >> std::ws).good();)
    {
        if (text.peek() == '{')
        {
            json.Read(text);
        }
        else
        {
            std::getline(text, warning);
        }
    }
    return json.complaint;
}

catch (const nlohmann::json::exception& error)
{
    Fail("it is not the whole JSON of iperf3:", JsonCause(error));
}

} // namespace ns3::sew
