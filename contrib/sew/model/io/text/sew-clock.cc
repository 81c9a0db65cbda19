// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-clock.h"

#include "ns3/sew-error.h"
#include "ns3/sew-quantity.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <regex>

#define ONLY_C_LOCALE 1 // English names, whatever the user's locale
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored                                                                     \
    "-Wmaybe-uninitialized" // in its code for %S, which no format here has
#endif
#include <date/date.h>
#pragma GCC diagnostic pop

namespace ns3::sew
{

namespace
{
constexpr std::array<const char*, 4> ORDER_NAMES{"", "mdy", "dmy", "ymd"};

// A blank stands for any run of blanks, commas and underscores, or for ISO's T.
constexpr std::array<std::pair<const char*, DateOrder>, 22> DATE_FORMATS{{
    {"", DateOrder::UNKNOWN},
    {"%Y-%m-%d", DateOrder::UNKNOWN},
    {"%Y/%m/%d", DateOrder::UNKNOWN},
    {"%Y.%m.%d", DateOrder::UNKNOWN},
    {"%Y%m%d", DateOrder::UNKNOWN},
    {"%Y-%m", DateOrder::UNKNOWN},
    {"%d.%m.%Y", DateOrder::UNKNOWN},
    {"%d %b %Y", DateOrder::UNKNOWN},
    {"%d-%b-%Y", DateOrder::UNKNOWN},
    {"%d-%b-%y", DateOrder::UNKNOWN},
    {"%d/%b/%Y", DateOrder::UNKNOWN},
    {"%b %d %Y", DateOrder::UNKNOWN},
    {"%a %d %b %Y", DateOrder::UNKNOWN},
    {"%a %b %d %Y", DateOrder::UNKNOWN},
    {"%b %Y", DateOrder::UNKNOWN},
    {"%m/%d/%Y", DateOrder::MDY},
    {"%m-%d-%Y", DateOrder::MDY},
    {"%m/%d/%y", DateOrder::MDY},
    {"%d/%m/%Y", DateOrder::DMY},
    {"%d-%m-%Y", DateOrder::DMY},
    {"%d/%m/%y", DateOrder::DMY},
    {"%y/%m/%d", DateOrder::YMD},
}};

/// Without their seconds. Only the first two can stand without a date.
constexpr std::array<const char*, 6> TIME_FORMATS{" %I:%M %p",
                                                  " %H:%M",
                                                  "",
                                                  " %H.%M.",
                                                  " %H-%M-",
                                                  " %H%M"};

/// As `date` and ctime() write them.
constexpr std::array<const char*, 2> YEAR_LAST_FORMATS{"%a %b %d %H:%M %Y", "%a %b %d %H:%M %Z %Y"};

bool
IsDigit(char c)
{
    return c >= '0' && c <= '9';
}
} // namespace

DateOrder
ParseDateOrder(const std::string& text, const std::string& setting)
{
    const auto* found = std::find(ORDER_NAMES.begin(), ORDER_NAMES.end(), text);
    if (found == ORDER_NAMES.end())
    {
        Fail(setting, ": ", Quote(text), " is not one of mdy, dmy, ymd");
    }
    return static_cast<DateOrder>(found - ORDER_NAMES.begin());
}

std::string
ToText(DateOrder order)
{
    return ORDER_NAMES.at(static_cast<size_t>(order));
}

std::optional<double>
ClockReader::Read(std::string_view text)
{
    // The seconds are a plain number. Without them most rows repeat the text before, which saves
    // the library's microsecond for each.
    std::array<char, 64> rest{};
    if (text.size() < 4 || text.size() > rest.size() ||
        std::count_if(text.begin(), text.end(), IsDigit) < 3)
    {
        return std::nullopt;
    }
    if (const size_t days = text.find(" day"); days < 7 && text.find(' ', days + 1) < text.size())
    {
        // A time since the start, as pandas and Python write it.
        const auto count = ToNumber(text.substr(0, days));
        const auto time = Read(text.substr(text.find(' ', days + 1) + 1));
        return count && time ? std::optional(86'400 * *count + *time) : std::nullopt;
    }
    const size_t year =
        text.size() > 12 && text[6] == '/' && text[11] == ':' ? 11 : 0; // as in web servers' logs
    const size_t colon = text.find(':', year + 1);
    const size_t cut = colon < text.size() - 4 && text[colon + 3] == ':' ? colon + 3 : text.size();
    const size_t end = std::min(text.find_first_not_of("0123456789.,", cut + 1), text.size());
    std::optional<double> seconds = 0;
    if (cut < text.size())
    {
        const char* stop =
            std::replace_copy(&text[cut + 1], text.data() + end, rest.data(), ',', '.');
        seconds = ToNumber({rest.data(), static_cast<size_t>(stop - rest.data())});
    }
    size_t size = 0;
    for (size_t i = 0; i < text.size(); i = i + 1 == cut ? end : i + 1)
    {
        const bool blank = (i > 0 && i == year) || text[i] == ',' || text[i] == '_' ||
                           (text[i] == 'T' && i > 0 && IsDigit(text[i - 1]));
        rest[size++] = blank ? ' ' : text[i];
    }
    if (const std::string_view now(rest.data(), size); now != m_text)
    {
        m_text = now;
        m_seconds.reset();
        m_format = (!m_format.empty() && Parse(m_format, true)) || Search() ? m_format : "";
    }
    return m_seconds && seconds && *seconds < 61 ? std::optional(*m_seconds + *seconds)
                                                 : std::nullopt;
}

std::optional<ClockReader>
ClockReader::Try(std::string_view text)
{
    for (const DateOrder order :
         {DateOrder::UNKNOWN, DateOrder::MDY, DateOrder::DMY, DateOrder::YMD})
    {
        if (ClockReader reader(order); reader.Read(text))
        {
            return reader;
        }
    }
    return std::nullopt;
}

bool
ClockReader::Search()
{
    for (const auto& [day, order] : DATE_FORMATS)
    {
        if ((order != DateOrder::UNKNOWN && order != m_order) || (*day != 0 && !Parse(day, false)))
        {
            continue;
        }
        for (size_t time = 0; time < (*day == 0 ? 2 : TIME_FORMATS.size()); ++time)
        {
            if (Parse(m_format = std::string(day) + TIME_FORMATS[time], true))
            {
                return true;
            }
        }
    }
    return std::any_of(YEAR_LAST_FORMATS.begin(),
                       YEAR_LAST_FORMATS.end(),
                       [this](const char* format) { return Parse(m_format = format, true); });
}

bool
ClockReader::Parse(const std::string& format, bool whole)
{
    m_stream.clear();
    m_stream.str(m_text);
    date::fields<std::chrono::microseconds> fields;
    std::string zone;
    if (!date::from_stream(m_stream, format.c_str(), fields, &zone))
    {
        return false;
    }
    m_hasDate = format[0] != ' ';
    m_hasTime = format.find_first_of("HI") != std::string::npos;
    const auto day = format.find('d') == std::string::npos
                         ? fields.ymd.year() / fields.ymd.month() / 1
                         : fields.ymd;
    if ((m_hasDate &&
         (!day.ok() || day.year() < date::year(1678) || day.year() > date::year(2261))) ||
        (m_hasTime && !fields.tod.in_conventional_range()))
    {
        return false;
    }
    if (!whole)
    {
        return true;
    }
    std::string rest;
    std::getline(m_stream >> std::ws, rest);
    // Seconds after anything but a colon are still there.
    const size_t digits = m_hasTime && format.find(':') == std::string::npos
                              ? std::min(rest.find_first_not_of("0123456789."), rest.size())
                              : 0;
    const double seconds = digits > 0 ? ToNumber(rest.substr(0, digits)).value_or(NAN) : 0;
    const auto offset =
        ReadZone(zone + rest.substr(std::min(rest.find_first_not_of(' ', digits), rest.size())));
    if (offset && seconds < 61 && (m_hasTime || rest.empty()))
    {
        const auto sinceMidnight = m_hasTime ? fields.tod.to_duration() : std::chrono::seconds(0);
        m_seconds = (m_hasDate ? 86400.0 * date::sys_days(day).time_since_epoch().count() : 0) +
                    std::chrono::duration<double>(sinceMidnight).count() + seconds - *offset;
    }
    return m_seconds.has_value();
}

std::optional<double>
ClockReader::ReadZone(const std::string& text)
{
    static const std::regex offset(
        R"((?:UTC|GMT)?([-+]\d\d(:?)\d\d|[-+]\d\d)( [A-Z]{2,4}T| UTC)?)");
    static const std::regex name("[A-Z]{2,4}T([-+]\\d)?");
    if (text.empty() || text == "Z" || text == "UTC" || text == "GMT")
    {
        return 0;
    }
    if (std::smatch parts; std::regex_match(text, parts, offset))
    {
        std::chrono::minutes minutes{};
        date::fields<std::chrono::microseconds> none;
        m_stream.clear();
        m_stream.str(parts.str(1));
        date::from_stream(m_stream,
                          parts.length(2) > 0 ? "%Ez" : "%z",
                          none,
                          static_cast<std::string*>(nullptr),
                          &minutes);
        return m_stream ? std::optional(60.0 * static_cast<double>(minutes.count())) : std::nullopt;
    }
    m_zone = !m_zone && std::regex_match(text, name) ? text : m_zone;
    return text == m_zone ? std::optional(0.0) : std::nullopt;
}

} // namespace ns3::sew
