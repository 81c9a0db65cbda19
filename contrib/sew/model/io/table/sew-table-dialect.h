// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <charconv>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ns3::sew
{

/// How a table's lines divide into cells, and how its cells spell numbers.
class TableDialect
{
  public:
    /// Works the dialect out from the first records of a file.
    explicit TableDialect(const std::vector<std::string>& records);

    /// Divides a record into trimmed cells, without their outer quotes. They point into it. Empty
    /// cells past the table's width are left out.
    void Split(std::string_view record, std::vector<std::string_view>& cells) const;

    /// The number of cells that most of the first records have.
    size_t GetWidth() const
    {
        return m_width;
    }

    /// The cell's number, or NaN unless it has exactly one reading. The first cell that shows the
    /// file's decimal mark settles it for the rest.
    double Read(std::string_view cell)
    {
        double value = 0;
        const char* end = cell.data() + cell.size();
        const auto [stop, error] = std::from_chars(cell.data(), end, value);
        const bool plain = stop == end && error == std::errc() &&
                           (m_decimal == '.' || cell.find('.') == std::string_view::npos);
        return plain ? value : ReadAnyMark(cell).value_or(NAN);
    }

    /// The names, if each cell has the form "name = value". Split then gives the values.
    const std::vector<std::string>& GetKeys() const
    {
        return m_keys;
    }

    /// A space stands for any run of blanks.
    char GetSeparator() const
    {
        return m_separator;
    }

  private:
    void Divide(std::string_view record, std::vector<std::string_view>& cells) const;
    void FindKeys(const std::string& record);
    std::optional<double> ReadAnyMark(std::string_view cell);

    char m_separator = ','; ///< a space stands for any run of blanks
    char m_decimal = 0;     ///< 0 until the file has shown it
    size_t m_width = 1;
    std::vector<std::string> m_keys;
};

} // namespace ns3::sew
