// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ns3::sew
{

/// What a cell of a table looks like.
enum class CellKind
{
    MISSING,  ///< empty, or a usual mark for "no value"
    TEXT,     ///< none of the others
    NUMBER,   ///< with any decimal mark or separators between thousands
    QUANTITY, ///< a number and more, such as 0.2s, $5 or 10-19
    CLOCK,    ///< a date, a time of day, or both
};

/// By the cell alone, without its column or the file's decimal mark.
CellKind KindOf(std::string_view cell);

/// Whether the cell is empty, or a usual mark for "no value" such as NA.
bool IsMissing(std::string_view cell);

/// Whether the cell has a time or a date in it, though perhaps in no form that can be read.
bool LooksLikeClock(std::string_view cell);

/// The cell's number, whether its decimal mark is a point or a comma.
std::optional<double> ToNumberWithAnyMark(std::string_view cell);

/// Divides a cell such as "40 Mbit/s" into its number and what follows. Either may be empty.
std::pair<std::string_view, std::string_view> SplitQuantity(std::string_view cell);

/// Whether the cell is a number and only a prefix, such as 800k or 5.2M. 5G is a name.
bool HasBarePrefix(std::string_view cell);

/// The two ends of a cell such as "0.5-1.0 sec". The second is empty if it is no range.
std::pair<std::string_view, std::string_view> SplitRange(std::string_view cell);

/// The words of a column's name in small letters: "timeMs" and "Time (ms)" are "time" and "ms".
std::vector<std::string> WordsOf(std::string_view name);

/// Whether the word is in a list that has blanks between its words.
bool IsAmong(std::string_view word, std::string_view list);

/// Whether any word of the name is in such a list.
bool HasWordAmong(std::string_view name, std::string_view list);

} // namespace ns3::sew
