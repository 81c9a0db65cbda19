// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <optional>
#include <sstream>
#include <string>
#include <string_view>

namespace ns3::sew
{

/// How to read a date such as 01/05/2025, which does not show it.
enum class DateOrder
{
    UNKNOWN,
    MDY,
    DMY,
    YMD,
};

/// From "mdy", "dmy", "ymd" or an empty text. `setting` names its place in the Error.
DateOrder ParseDateOrder(const std::string& text, const std::string& setting);

/// The text that ParseDateOrder reads.
std::string ToText(DateOrder order);

/// Reads the dates and times of one column.
class ClockReader
{
  public:
    /// The order matters only for dates that do not show it.
    explicit ClockReader(DateOrder order = DateOrder::UNKNOWN)
        : m_order(order)
    {
    }

    /// The seconds since 1970, or since midnight if there is no date. A zone that is only named,
    /// such as CDT, does not fix an offset, so it must be the same in every text.
    std::optional<double> Read(std::string_view text);

    /// A reader that has read the text, in the first order in which that is possible.
    static std::optional<ClockReader> Try(std::string_view text);

    /// The one that it was given, or that Try found.
    DateOrder GetOrder() const
    {
        return m_order;
    }

    /// Whether the last text had a date.
    bool HasDate() const
    {
        return m_hasDate;
    }

    /// Whether the last text had a time of day.
    bool HasTime() const
    {
        return m_hasTime;
    }

  private:
    bool Search();
    bool Parse(const std::string& format, bool whole);
    std::optional<double> ReadZone(const std::string& text);

    DateOrder m_order;
    std::string m_text;   ///< the last one, without its seconds
    std::string m_format; ///< that it had
    std::optional<double> m_seconds;
    std::optional<std::string> m_zone;
    bool m_hasDate = false;
    bool m_hasTime = false;
    std::istringstream m_stream;
};

} // namespace ns3::sew
