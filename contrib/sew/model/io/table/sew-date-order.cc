// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-date-order.h"

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <functional>
#include <list>

namespace ns3::sew
{

namespace
{
/// A column's dates as one order gives them.
struct DateReading
{
    ClockReader clock;
    std::optional<double> now{};
    std::optional<double> origin{};
    double last = -HUGE_VAL;
    bool falls = false;
    size_t hash = 0; ///< of the results
};

/// The orders that are possible and differ.
std::vector<DateOrder>
FindDateOrders(const TableReader& table, const std::vector<size_t>& columns, bool stamps)
{
    const std::string first = table.GetFirstCells(columns);
    std::list<DateReading> readings;
    for (const DateOrder order : {DateOrder::MDY, DateOrder::DMY, DateOrder::YMD})
    {
        if (ClockReader(order).Read(first))
        {
            readings.push_back({ClockReader(order)});
        }
    }
    if (readings.empty() || ClockReader().Read(first))
    {
        return {DateOrder::UNKNOWN};
    }
    auto again = table.Reopen();
    const auto keep = [&readings](auto good) {
        if (std::any_of(readings.begin(), readings.end(), good))
        {
            readings.remove_if(std::not_fn(good));
        }
    };
    while (readings.size() > 1 && again && again->Next())
    {
        for (DateReading& reading : readings)
        {
            if ((reading.now = reading.clock.Read(again->JoinCells(columns))))
            {
                reading.origin = reading.origin.value_or(stamps ? *reading.now : 0);
                reading.falls = reading.falls || *reading.now < reading.last;
                reading.last = *reading.now;
                boost::hash_combine(reading.hash, std::llround(*reading.now - *reading.origin));
            }
        }
        keep([](const DateReading& reading) { return reading.now.has_value(); });
    }
    keep([stamps](const DateReading& reading) { return !stamps || !reading.falls; });
    std::vector<DateOrder> orders;
    for (const DateReading& reading : readings)
    {
        if (orders.empty() || !again || reading.hash != readings.front().hash)
        {
            orders.push_back(reading.clock.GetOrder());
        }
    }
    return orders;
}

} // namespace

DateOrder
ChooseDateOrder(const TableReader& table,
                const std::vector<size_t>& columns,
                DateHints hints,
                const std::string& setting,
                Questions& questions)
{
    const auto orders = FindDateOrders(table, columns, hints.stamps);
    if (std::count(orders.begin(), orders.end(), hints.usual) > 0)
    {
        return hints.usual;
    }
    if (orders.size() > 1)
    {
        questions.Ask("the order of day, month and year in " + Quote(table.GetFirstCells(columns)) +
                          " is open",
                      setting + '=' + ToText(orders[0]) + " or " + ToText(orders[1]) +
                          (orders.size() > 2 ? " or ymd" : ""));
    }
    return orders[0];
}

} // namespace ns3::sew
