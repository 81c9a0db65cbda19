// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <string>
#include <variant>
#include <vector>

namespace ns3::sew
{

/// Rows of numbers and text, for a CSV file, a page or a terminal. NaN is an empty cell.
struct Table
{
    using Cell = std::variant<double, std::string>;

    std::vector<std::string> columns;
    std::vector<std::vector<Cell>> rows{};

    /// With all digits. A text that a spreadsheet would run as a formula gets an apostrophe first.
    std::string ToCsv() const;

    // These round to four significant digits.
    std::string ToHtml() const;
    std::string ToAlignedText() const;
};

std::string EscapeHtml(const std::string& text);

} // namespace ns3::sew
