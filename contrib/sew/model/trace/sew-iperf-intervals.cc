// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-iperf-intervals.h"

#include "ns3/log.h"
#include "ns3/sew-error.h"

#include <algorithm>

namespace ns3::sew
{

namespace
{
constexpr std::array<const char*, 2> DIRECTIONS{"sum", "sum_bidir_reverse"};

/// The intervals of all streams together: iperf's own sums, where it wrote any.
std::vector<IperfInterval>
SumStreams(const std::map<std::string, std::vector<IperfInterval>>& streams)
{
    if (streams.size() == 1 || streams.count("") > 0)
    {
        return streams.begin()->second;
    }
    std::map<double, IperfInterval> byStart;
    for (const auto& [stream, intervals] : streams)
    {
        for (const IperfInterval& interval : intervals)
        {
            const auto [sum, isNew] = byStart.emplace(interval.start, interval);
            sum->second.rate += isNew ? 0 : interval.rate;
        }
    }
    std::vector<IperfInterval> sums;
    sums.reserve(byStart.size());
    for (const auto& [start, sum] : byStart)
    {
        sums.push_back(sum);
    }
    return sums;
}
} // namespace

void
IperfIntervals::Add(IperfInterval interval)
{
    NS_LOG_STATIC_TEMPLATE_DEFINE("SewTraceFile");
    if (!(interval.rate >= 0 && interval.start >= 0 && interval.end <= 1e9))
    {
        Fail("an interval has ", interval.rate, " bit/s until ", interval.end, " s");
    }
    m_firstReverse = m_firstReverse.value_or(interval.reverse);
    auto& tests = m_tests[interval.reverse == m_firstReverse ? 0 : 1];
    tests.resize(std::max<size_t>(1, tests.size()));
    const auto own = tests.back().find(interval.stream);
    IperfInterval* const before = own == tests.back().end() ? nullptr : &own->second.back();
    const bool follows = before != nullptr && interval.start == before->end;
    // Some releases of iperf3 count the last omitted interval's time into the one after it.
    if (!follows && interval.end - interval.start < interval.end / 10 &&
        interval.bits > 1.6 * interval.end * interval.rate && interval.rate > 0)
    {
        interval.start = 0;
        interval.rate = interval.bits / interval.end;
    }
    const bool instant = interval.end - interval.start < 1e-6;
    if (follows && instant)
    {
        before->last = true;
    }
    if (instant || (before != nullptr && interval.start <= own->second.front().start &&
                    interval.end > before->start + 1e-3 && interval.end > 0.9 * before->end))
    {
        NS_LOG_LOGIC("leaving out the total or instant from " << interval.start << " to "
                                                              << interval.end << " s");
        return;
    }
    if (follows && before->last)
    {
        Fail("its intervals are shorter than the digits of their times; use iperf 2's text with "
             "-e, or iperf3's JSON");
    }
    if (before != nullptr && interval.start == before->start)
    {
        Fail("a stream has two intervals from ",
             interval.start,
             " s; keep one direction of one test");
    }
    // Time starts again in the next test, whose streams may have other numbers.
    const auto isPast = [&interval](const auto& stream) {
        return stream.second.back().start >= interval.end;
    };
    if (before != nullptr ? interval.start < before->start
                          : interval.start == 0 && !tests.back().empty() &&
                                std::all_of(tests.back().begin(), tests.back().end(), isPast))
    {
        NS_LOG_LOGIC("time starts again, so this is another test");
        tests.emplace_back();
    }
    tests.back()[interval.stream].push_back(std::move(interval));
}

void
IperfIntervals::Finish(const TraceRequest& request, RateTrace& trace) const
{
    trace.column = request.column.empty() ? DIRECTIONS[0] : request.column;
    const std::string setting = request.NameOf("column");
    if (request.column.empty() && !m_tests[1].empty())
    {
        Fail("it has both directions; give ",
             setting,
             '=',
             DIRECTIONS[0],
             " for the first that it lists, or ",
             DIRECTIONS[1]);
    }
    for (size_t direction = 0; direction < 2; ++direction)
    {
        for (const Streams& streams : m_tests[direction])
        {
            if (request.column.empty() && streams.size() > 1 && streams.count("") == 0)
            {
                Fail("its streams may run in one direction or in both; give ",
                     setting,
                     "=sum to add them up, or a stream's number, such as ",
                     streams.begin()->first);
            }
            const auto own = streams.find(trace.column);
            const auto intervals = own != streams.end() ? own->second
                                   : trace.column == DIRECTIONS[direction]
                                       ? SumStreams(streams)
                                       : std::vector<IperfInterval>();
            trace.tests += intervals.empty() ? 0 : 1;
            for (size_t i = 0; i < intervals.size() && trace.rates.size() < request.rows; ++i)
            {
                if (intervals[i].offered)
                {
                    Fail("these are a UDP sender's intervals, which hold the rate offered and not "
                         "the rate carried; use the receiver's log",
                         m_tests[1].empty() ? ""
                                            : Concat(", or ",
                                                     setting,
                                                     '=',
                                                     DIRECTIONS[1 - direction],
                                                     " for the other direction"));
                }
                const double length = intervals[i].end - intervals[i].start;
                if (i + 1 < intervals.size() &&
                    intervals[i + 1].start > intervals[i].end + length / 2)
                {
                    Fail("it has no interval from ",
                         intervals[i].end,
                         " to ",
                         intervals[i + 1].start,
                         " s; add one, with a rate of 0 for an outage");
                }
                trace.AddSample(intervals[i].rate);
                trace.seconds.push_back(length);
            }
        }
    }
    if (trace.rates.empty())
    {
        Fail(m_tests[0].empty() ? "it has no intervals of iperf"
                                : "it has no direction or stream " + Quote(trace.column));
    }
}

} // namespace ns3::sew
