// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-recording-columns.h"

#include "ns3/log.h"
#include "ns3/sew-error.h"
#include "ns3/sew-quantity.h"
#include "ns3/sew-time-units.h"

#include <boost/algorithm/string/predicate.hpp>
#include <regex>

namespace ns3::sew
{

RecordingColumns::RecordingColumns(const TableReader& table, RateTrace& trace)
{
    NS_LOG_STATIC_TEMPLATE_DEFINE("SewTraceFile");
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
        const std::string settings = table.GetPreamble().substr(0, 4096);
        if (std::smatch found;
            std::regex_search(settings, found, std::regex(R"( (wifi|cell)Delay=([\w.+-]+))")))
        {
            trace.delay =
                ParseQuantity(found.str(2), Dimension::TIME, table.GetPath() + ", line 1");
        }
        NS_LOG_INFO("a recording of " << m_sizes.size() << " sizes, with a delay of " << trace.delay
                                      << " s");
    }
}

void
RecordingColumns::Read(TableReader& table, RateTrace& trace) const
{
    // Times are rounded, so a short one may vanish beside a long delay.
    const auto withoutDelay = [&trace](double ms) {
        return trace.delay == 0 ? ms : std::max(ms - 1e3 * trace.delay, 1e-3);
    };
    double& rate = trace.rates.back();
    if (const double ms = table.GetNumber(m_sizes.back()); ms > 0 && trace.delay > 0)
    {
        trace.sampleSum += rate * (ms / withoutDelay(ms) - 1);
        rate *= ms / withoutDelay(ms);
    }
    const auto bits = [&](size_t column, double bytes) {
        const double ms = table.GetNumber(column);
        if (ms < 0)
        {
            Fail(table.Where(), ": the time ", ms, " is negative");
        }
        return rate > 0 ? rate * withoutDelay(ms) / 1e3 : 8 * bytes;
    };
    for (size_t i = 0; i < m_sizes.size(); ++i)
    {
        trace.sizeBits.push_back(bits(m_sizes[i], trace.sizes[i]));
    }
    trace.backBits.push_back(bits(m_back, trace.sizes[0]));
    trace.busyBits.push_back(bits(m_busy, trace.sizes[0]));
}

void
RecordingColumns::SetMedians(RateTrace& trace) const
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

} // namespace ns3::sew
