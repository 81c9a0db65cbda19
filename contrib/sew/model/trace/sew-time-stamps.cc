// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-time-stamps.h"

#include "ns3/log.h"
#include "ns3/sew-error.h"
#include "ns3/sew-time-units.h"

#include <algorithm>

namespace ns3::sew
{

TimeStamps::TimeStamps(const TimeColumns& columns, const TraceRequest& request, size_t expectedRows)
    : m_columns(columns),
      m_ends(columns.cells),
      m_clock(columns.order),
      m_advice(Concat("if these are not the rows' times, give ", request.NameOf("time"), "=none"))
{
    m_ends.column = columns.ends.value_or(0);
    m_stamps.reserve(expectedRows);
}

bool
TimeStamps::Read(TableReader& table)
{
    UnitCells& times = m_columns.cells;
    const std::string_view cell = table.GetCell(times.column);
    double stamp = NAN;
    std::optional<double> end;
    switch (m_columns.form)
    {
    case TimeColumns::CLOCK:
        stamp = ReadClock(table);
        break;
    case TimeColumns::MINUTES: {
        const size_t colon = cell.find(':');
        stamp = colon == std::string_view::npos ? NAN
                                                : 60 * times.Read(table, cell.substr(0, colon)) +
                                                      times.Read(table, cell.substr(colon + 1));
        break;
    }
    case TimeColumns::RANGES:
        stamp = times.Read(table, SplitRange(cell).first);
        end = times.Read(table, SplitRange(cell).second);
        break;
    case TimeColumns::LENGTHS:
        stamp = m_stamps.empty() ? 0 : m_stamps.back() + m_spans.back();
        end = stamp + times.Read(table);
        break;
    default:
        stamp = times.Read(table);
        end = m_columns.ends ? std::optional(m_ends.Read(table)) : std::nullopt;
    }
    if (std::isnan(stamp) || (end && !(*end >= stamp)))
    {
        Fail(table.Where(times.column),
             IsMissing(cell)
                 ? "the value is missing"
                 : Quote(table.JoinCells(m_columns.clock.empty() ? std::vector{times.column}
                                                                 : m_columns.clock)) +
                       " is no time like those before it, or like 2024-05-03 10:16:30",
             "; ",
             m_advice);
    }
    if (!m_stamps.empty() && stamp < m_stamps.back())
    {
        if (end && stamp <= m_stamps.front() && *end > m_stamps.back())
        {
            return false;
        }
        Fail(table.Where(),
             ": time runs backwards in column ",
             table.GetLabel(times.column),
             "; sort the rows, or add the date if a clock starts again, or, ",
             m_advice);
    }
    m_stamps.push_back(stamp);
    if (end)
    {
        m_spans.push_back(*end - stamp);
    }
    return true;
}

double
TimeStamps::ReadClock(TableReader& table)
{
    constexpr double DAY = 86'400;
    const double seconds = m_clock.Read(table.JoinCells(m_columns.clock)).value_or(NAN);
    if (!m_clock.HasDate() && !m_stamps.empty() &&
        m_midnights + seconds < m_stamps.back() - DAY / 2)
    {
        m_midnights += DAY;
    }
    return m_midnights + seconds;
}

bool
TimeStamps::Repeats() const
{
    return m_stamps.size() > 1 && m_stamps.back() == m_stamps[m_stamps.size() - 2];
}

std::vector<double>
TimeStamps::TakeLengths(const std::string& path)
{
    NS_LOG_STATIC_TEMPLATE_DEFINE("SewTraceFile");
    const double medianGap = MedianGap(m_stamps);
    NS_LOG_INFO(m_stamps.size() << " stamps, with a median gap of " << medianGap << " s");
    if (medianGap < 0.99e-6 || m_stamps.back() - m_stamps.front() > 1e9)
    {
        Fail(path, ": the limits are rows of 1 us and a trace of 1e9 s");
    }
    if (m_stamps.size() > 1 && m_stamps.front() == m_stamps.back() && m_spans.empty())
    {
        Fail(path, ": all rows have the same time; ", m_advice);
    }
    const double lastGap = m_spans.empty() || m_spans.back() == 0 ? medianGap : m_spans.back();
    for (auto first = m_stamps.begin(); first != m_stamps.end();)
    {
        auto next = first + 1;
        while (next != m_stamps.end() && *next == *first)
        {
            ++next;
        }
        const double gap = next == m_stamps.end() ? lastGap : *next - *first;
        std::fill(first, next, gap / static_cast<double>(next - first));
        first = next;
    }
    return std::move(m_stamps);
}

} // namespace ns3::sew
