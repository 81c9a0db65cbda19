// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-line-reader.h"
#include "ns3/sew-table-dialect.h"

#include <cmath>
#include <optional>
#include <string>
#include <vector>

namespace ns3::sew
{

/**
 * Streams the rows of a text table as people save it: with commas, semicolons, tabs or blanks, with
 * or without a header, under a title, among comments and blank lines. What has no single reading
 * is an Error that names the place.
 */
class TableReader
{
  public:
    static constexpr size_t MAX_COLUMNS = 100'000;

    struct Hints
    {
        std::optional<bool> header; ///< whether the first record is names
        bool keepEmptyRows;         ///< a line of only separators is a row, not a blank line
    };

    explicit TableReader(LineReader lines, Hints hints = {});

    /// Whether the first row, taken as data, reads 0, 1, 2 and so on above other whole numbers.
    bool MayStartWithColumnNumbers() const
    {
        return m_mayBeNumbered;
    }

    size_t GetWidth() const
    {
        return m_dialect.GetWidth();
    }

    /// The column names; empty if the file has none.
    const std::vector<std::string>& GetHeader() const
    {
        return m_header;
    }

    /// The comments and titles above the table.
    const std::string& GetPreamble() const
    {
        return m_preamble;
    }

    /// The column's name, or else its number from 1.
    std::string GetLabel(size_t column) const;

    /// The column with this name, in any letter case, or this number from 1.
    size_t FindColumn(const std::string& label, const std::string& setting) const;

    /// What a column holds in the first rows.
    struct FirstCells
    {
        std::string first;
        std::vector<double> numbers;
        size_t digits = 0;  ///< numbers, and what may be one with separators between thousands
        size_t missing = 0; ///< the empty ones too
        size_t empty = 0;
        size_t all = 0;
    };

    const FirstCells& GetFirstCells(size_t column) const
    {
        return m_firstCells[column];
    }

    /// Moves to the next row; false at the end.
    bool Next();

    std::string_view GetCell(size_t column) const
    {
        return m_cells[column];
    }

    /// The finite number in this column of the row, or else NaN.
    double FindNumber(size_t column)
    {
        const double value = m_dialect.Read(m_cells[column]);
        return std::isfinite(value) ? value : NAN;
    }

    /// The same, or else an Error. `advice` ends its message if the cell holds text.
    double GetNumber(size_t column, const char* advice = "")
    {
        const double value = FindNumber(column);
        if (std::isnan(value))
        {
            RefuseNumber(column, advice);
        }
        return value;
    }

    /// About how many rows the file has, by its size and its first rows.
    size_t EstimateRows() const;

    /// The file and line of the row, for messages.
    std::string Where() const;

    /// Whether the cell is empty or a usual mark for "no value".
    static bool IsMissing(std::string_view cell);

    const std::string& GetPath() const
    {
        return m_lines.GetPath();
    }

    /// Skips the remaining rows, and identifies the file.
    FileStamp Finish()
    {
        return m_lines.Finish();
    }

  private:
    bool ReadRecord(std::string_view& record);
    std::vector<std::string> ReadFirstRecords();
    void FindHeader();
    bool StartsWithNames();
    bool StartsWithColumnNumbers();
    void TakeCommentAsHeader();
    [[noreturn]] void RefuseNumber(size_t column, const char* advice) const;

    Hints m_hints;
    std::string m_comment; ///< the last before any record
    std::string m_preamble;
    bool m_mayBeNumbered = false;
    LineReader m_lines;
    std::string m_joined; ///< a record with a line break inside quotes
    uint64_t m_line = 0;
    std::vector<uint64_t> m_firstLines;
    std::vector<std::string> m_first; ///< the records that were read ahead
    size_t m_nextFirst = 0;
    TableDialect m_dialect;
    std::vector<std::string> m_header;
    std::vector<FirstCells> m_firstCells;
    std::vector<std::string_view> m_cells;
};

} // namespace ns3::sew
