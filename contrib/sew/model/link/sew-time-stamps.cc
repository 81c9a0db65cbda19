// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-time-stamps.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <ctime>
#include <string>

namespace ns3::sew
{

std::optional<double>
ReadClock(std::string_view text)
{
    const std::string copy(text.substr(0, 64));
    const char* rest = copy.c_str();
    // Reads digits, a mark, digits, the same mark and digits.
    const auto takeThree = [&rest](const char* format, std::array<int, 3>& parts) {
        std::array<char, 2> first{};
        std::array<char, 2> second{};
        int length = 0;
        const bool read = std::sscanf(rest,
                                      format,
                                      parts.data(),
                                      first.data(),
                                      &parts[1],
                                      second.data(),
                                      &parts[2],
                                      &length) == 5 &&
                          first == second && *std::min_element(parts.begin(), parts.end()) >= 0;
        rest += read ? length : 0;
        return read;
    };
    std::array date{1970, 1, 1};
    std::array<int, 3> time{};
    const bool dated = copy.find_first_not_of("0123456789") == 4;
    if ((dated && !takeThree("%4d%1[-./]%2d%1[-./]%2d%*1[T _]%n", date)) ||
        !takeThree(dated ? "%2d%1[:.]%2d%1[:.]%2d%n" : "%2d%1[:]%2d%1[:]%2d%n", time) ||
        date[1] < 1 || date[1] > 12 || date[2] < 1 || date[2] > 31 || time[0] > 23 ||
        time[1] > 59 || time[2] > 60)
    {
        return std::nullopt;
    }
    std::tm day{};
    day.tm_year = date[0] - 1900;
    day.tm_mon = date[1] - 1;
    day.tm_mday = date[2];
    double seconds = static_cast<double>(timegm(&day)) + 3600 * time[0] + 60 * time[1] + time[2];
    if (*rest == '.' || *rest == ',')
    {
        for (double scale = 0.1; *++rest >= '0' && *rest <= '9'; scale /= 10)
        {
            seconds += scale * (*rest - '0');
        }
    }
    std::tm zone{};
    rest = *rest == 0 ? rest : strptime(rest, " %z", &zone);
    return rest != nullptr && *rest == 0
               ? std::optional(seconds - static_cast<double>(zone.tm_gmtoff))
               : std::nullopt;
}

double
StampsToLengths(std::vector<double>& stamps)
{
    // A long trace's median is that of its last gaps, which saves a copy of them all.
    std::vector<double> gaps;
    for (size_t row = stamps.size(); row > 1 && gaps.size() < 100'000; --row)
    {
        if (stamps[row - 1] > stamps[row - 2])
        {
            gaps.push_back(stamps[row - 1] - stamps[row - 2]);
        }
    }
    const double medianGap = Median(std::move(gaps), 1);
    for (auto first = stamps.begin(); first != stamps.end();)
    {
        auto next = first + 1;
        while (next != stamps.end() && *next == *first)
        {
            ++next;
        }
        const double gap = next == stamps.end() ? medianGap : *next - *first;
        std::fill(first, next, gap / static_cast<double>(next - first));
        first = next;
    }
    return medianGap;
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

} // namespace ns3::sew
