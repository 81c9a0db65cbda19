// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-unit-names.h"

#include "ns3/sew-cell.h"
#include "ns3/sew-quantity.h"

#include <boost/algorithm/string.hpp>
#include <cmath>
#include <regex>

namespace ns3::sew
{

namespace
{
/// The unit at the start of a text, and its length.
std::pair<std::optional<Unit>, size_t>
MatchDataUnit(std::string_view text)
{
    static const std::regex pattern(
        R"((?:(kilo|mega|giga|[kmg])(i?)[ _-]?)?(bits?|bytes?|b))"
        R"((ps|(?: ?/ ?|[ _]?per[ _]?|[_.])s(?:ec(?:ond)?)?| s(?=\^?-1))?(?![a-z/]|[ _]per))",
        std::regex::icase);
    std::cmatch parts;
    const size_t size = std::min<size_t>(text.size(), 40);
    if (!std::regex_search(text.data(),
                           text.data() + size,
                           parts,
                           pattern,
                           std::regex_constants::match_continuous))
    {
        return {};
    }
    const std::string whole = parts.str(0);
    const std::string base = parts.str(3);
    bool bytes = boost::istarts_with(base, "by");
    if (base.size() == 1)
    {
        // Once letter case is lost, "bps" is still bits by custom, but "b/s" could be either.
        const bool shouted = parts.length(4) > 0 && whole == boost::to_upper_copy(whole);
        const bool lost =
            shouted || whole[0] == 'm' || whole[0] == 'g' ||
            (base == "b" && parts.length(4) == 0 && whole[0] != 'M' && whole[0] != 'G');
        if (lost && !boost::iequals(parts.str(4), "ps"))
        {
            return {};
        }
        bytes = base == "B" && !shouted;
    }
    const size_t power =
        parts[1].matched ? std::string_view(" kmg").find(static_cast<char>(std::tolower(whole[0])))
                         : 0;
    const bool binary = parts.length(2) > 0;
    const bool amount = parts.length(4) == 0;
    const std::string prefix =
        std::string(binary ? " KMG" : " kMG").substr(power, power > 0 ? 1 : 0) +
        (binary ? "i" : "");
    return {Unit{(bytes ? 8 : 1) * std::pow(binary ? 1024 : 1000, power),
                 prefix +
                     (bytes    ? "B"
                      : amount ? "bit"
                               : "b") +
                     (amount ? "" : "ps"),
                 amount},
            whole.size()};
}
} // namespace

std::optional<Unit>
FindDataUnit(std::string_view text)
{
    const auto [unit, size] = MatchDataUnit(text);
    return size == text.size() ? unit : std::nullopt;
}

std::optional<Unit>
DataUnitIn(std::string_view text)
{
    std::optional<Unit> amount;
    for (size_t at = 0; at < text.size(); ++at)
    {
        const auto before = static_cast<unsigned char>(at == 0 ? ' ' : text[at - 1]);
        const auto first = static_cast<unsigned char>(text[at]);
        const bool wordStart =
            std::isalnum(before) == 0 || (std::isupper(first) != 0 && std::islower(before) != 0);
        if (!wordStart || std::string_view("kmgbKMGB").find(text[at]) == std::string_view::npos)
        {
            continue;
        }
        // "100 kbps" is a scale or a setting, and a lone B is a letter.
        const bool scaled =
            at > 1 && before == ' ' &&
            (text[at - 2] == '0' || text.substr(0, at).find('^') != std::string_view::npos);
        auto [unit, size] = MatchDataUnit(text.substr(at));
        if (std::string_view("kmg").find(static_cast<char>(before)) != std::string_view::npos &&
            first == 'B' && !boost::istarts_with(text.substr(at), "by") &&
            !boost::istarts_with(text.substr(at), "bit"))
        {
            unit.reset(); // rxkB/s has a prefix, and peakBps has none
        }
        if (unit && !scaled && !unit->amount)
        {
            return unit;
        }
        amount = unit && !scaled && !amount && size > 1 ? unit : amount;
        at += size > 0 ? size - 1 : 1; // past the B of a unit that was refused, such as mB/s
    }
    return amount;
}

std::optional<Unit>
FindTimeUnit(std::string_view text)
{
    static const std::vector<std::pair<const char*, const char*>> spellings{
        {"s", "s sec secs second seconds"},
        {"ms", "ms msec msecs milli millis millisec millisecs millisecond milliseconds"},
        {"us", "us µs μs usec usecs micro micros microsec microsecs microsecond microseconds"},
        {"ns", "ns nsec nsecs nano nanos nanosec nanosecs nanosecond nanoseconds"},
        {"min", "min mins minute minutes"},
        {"h", "h hr hrs hour hours"},
        {"d", "d day days"}};
    const std::string word = boost::to_lower_copy(std::string(text));
    for (const auto& [name, words] : spellings)
    {
        if (IsAmong(word, words) && word.find(' ') == std::string::npos)
        {
            return Unit{*FindUnit(name, Dimension::TIME), name};
        }
    }
    return std::nullopt;
}

std::optional<Unit>
TimeUnitIn(std::string_view name)
{
    const auto words = WordsOf(name);
    if (words.empty() || HasWordAmong(name, "of per") || name.find('/') != std::string_view::npos)
    {
        return std::nullopt; // "time of day" and "m/s" are in no unit of time
    }
    static const std::regex scaled(R"([(\[]([\d.]{1,9}) ?(\w{1,20})[)\]])");
    if (std::cmatch parts; std::regex_search(name.data(), name.data() + name.size(), parts, scaled))
    {
        const auto unit = FindTimeUnit(parts.str(2));
        const auto count = ToNumber(parts.str(1));
        return unit && count > 0
                   ? std::optional(Unit{*count * unit->factor, parts.str(1) + unit->name})
                   : std::nullopt;
    }
    auto last = words.size() > 1 && IsAmong(words[words.size() - 2], "milli micro nano")
                    ? FindTimeUnit(words[words.size() - 2])
                    : FindTimeUnit(words.back());
    return last || words[0].size() < 2 ? last : FindTimeUnit(words[0]);
}

} // namespace ns3::sew
