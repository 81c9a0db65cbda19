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
    /// A number or a text.
    using Cell = std::variant<double, std::string>;

    std::vector<std::string> columns;
    std::vector<std::vector<Cell>> rows{};

    /// With all digits. A text that a spreadsheet would run as a formula gets an apostrophe first.
    std::string ToCsv() const;

    /// For a page, with four significant digits.
    std::string ToHtml() const;

    /// For a terminal, with four significant digits.
    std::string ToAlignedText() const;
};

/// Makes a text safe to put between HTML tags.
std::string EscapeHtml(const std::string& text);

} // namespace ns3::sew
