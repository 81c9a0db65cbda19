// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-cell.h"

#include "ns3/sew-clock.h"
#include "ns3/sew-quantity.h"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <regex>

namespace ns3::sew
{

CellKind
KindOf(std::string_view cell)
{
    if (IsMissing(cell))
    {
        return CellKind::MISSING;
    }
    if (ToNumberWithAnyMark(cell))
    {
        return CellKind::NUMBER;
    }
    if (ClockReader::Try(cell))
    {
        return CellKind::CLOCK;
    }
    // Before its digits a value may have a sign, a bound or a currency, also from outside ASCII.
    const size_t digit = cell.find_first_of("0123456789");
    if (digit > 4 || cell.find_first_not_of("+-.<>~$ \xe2\x88\x92\x82\xac\xc2\xa3") < digit)
    {
        return CellKind::TEXT;
    }
    const bool grouped = cell.find_first_not_of("+-") == digit &&
                         cell.find_first_not_of("0123456789.,' \xc2\xa0\xe2\x80\xaf", digit) ==
                             std::string_view::npos;
    return grouped ? CellKind::NUMBER : CellKind::QUANTITY;
}

bool
IsMissing(std::string_view cell)
{
    return cell.empty() || cell == "-" || cell == "?" || cell == "NA" || cell == "#N/A" ||
           ((cell.size() == 3 || cell.size() == 4) &&
            (boost::iequals(cell, "n/a") || boost::iequals(cell, "nan") || cell == "-nan" ||
             boost::iequals(cell, "null")));
}

bool
LooksLikeClock(std::string_view cell)
{
    static const std::string month = "(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*";
    static const std::regex pattern(
        R"((^|[^:\d])\d\d?:\d\d(:\d\d)?($|[^:\d])|^\d\d?[-/. ]+\w+[-/. ]+(19|20)\d\d\b)"
        "|^\\d\\d?[-/ ]" +
        month + "$|^" + month + "[-/ ]\\d\\d?$");
    cell = cell.substr(0, 64);
    return cell.find_first_of("0123456789") != std::string_view::npos &&
           cell.find_first_of(":-/. ") != std::string_view::npos &&
           std::regex_search(cell.begin(), cell.end(), pattern);
}

std::optional<double>
ToNumberWithAnyMark(std::string_view cell)
{
    std::string text(cell);
    std::replace(text.begin(), text.end(), ',', '.');
    return ToNumber(text);
}

std::pair<std::string_view, std::string_view>
SplitQuantity(std::string_view cell)
{
    const size_t end = cell.find_last_of("0123456789") + 1;
    std::string_view rest = cell.substr(end);
    rest.remove_prefix(std::min(rest.find_first_not_of(" \xa0"), rest.size()));
    return {cell.substr(0, end), rest.substr(0, rest.find_last_not_of(": ") + 1)};
}

bool
HasBarePrefix(std::string_view cell)
{
    const auto [digits, rest] = SplitQuantity(cell);
    return ToNumberWithAnyMark(digits) && IsAmong(rest, digits.size() > 1 ? "k K M G" : "k K M");
}

std::pair<std::string_view, std::string_view>
SplitRange(std::string_view cell)
{
    for (const std::string_view dash : {"-", "–"})
    {
        const size_t at = cell.find(dash, 1);
        if (at != std::string_view::npos && cell[at - 1] != 'e' && cell[at - 1] != 'E')
        {
            const std::string_view end = cell.substr(at + dash.size());
            return {cell.substr(0, at),
                    end.substr(std::min(end.find_first_not_of(' '), end.size()))};
        }
    }
    return {cell, {}};
}

std::vector<std::string>
WordsOf(std::string_view name)
{
    std::vector<std::string> words;
    unsigned char before = ' ';
    for (const unsigned char c : name)
    {
        const auto inWord = [](unsigned char own) { return std::isalnum(own) != 0 || own > 127; };
        if (inWord(c) && (!inWord(before) || (std::isupper(c) != 0 && std::islower(before) != 0)))
        {
            words.emplace_back();
        }
        if (inWord(c))
        {
            words.back() += static_cast<char>(std::tolower(c));
        }
        before = c;
    }
    return words;
}

bool
IsAmong(std::string_view word, std::string_view list)
{
    return (' ' + std::string(list) + ' ').find(' ' + std::string(word) + ' ') != std::string::npos;
}

bool
HasWordAmong(std::string_view name, std::string_view list)
{
    const auto words = WordsOf(name);
    return std::any_of(words.begin(), words.end(), [list](const std::string& word) {
        return IsAmong(word, list);
    });
}

} // namespace ns3::sew
