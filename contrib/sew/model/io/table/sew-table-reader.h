// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-line-reader.h"
#include "ns3/sew-table-layout.h"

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

    /// `hasHeader` settles whether the table has a row of names.
    explicit TableReader(LineReader lines, std::optional<bool> hasHeader = {});

    /// Whether the first row is taken as data, but is so unlike the rest that it could be names.
    bool MayStartWithNames() const
    {
        return m_layout.mayStartWithNames;
    }

    /// As the first records show it.
    const TableDialect& GetDialect() const
    {
        return m_dialect;
    }

    /// The cells in a row.
    size_t GetWidth() const
    {
        return m_dialect.GetWidth();
    }

    /// The column names; empty if the file has none.
    const std::vector<std::string>& GetHeader() const
    {
        return m_layout.header;
    }

    /// The titles above the table, and the comments above or among its first rows.
    const std::string& GetPreamble() const
    {
        return m_preamble;
    }

    /// The same and, without a header, the first row's words: where else a unit may be stated.
    std::string GetLooseText() const;

    /// The column's name; empty if it has none.
    std::string GetName(size_t column) const;

    /// The column's name, or else its number from 1.
    std::string GetLabel(size_t column) const;

    /// What a setting can call the column: its name if a shell and a list leave that whole.
    std::string GetSettingLabel(size_t column) const;

    /// The columns that pass the test.
    template <typename Test>
    std::vector<size_t> FindColumns(Test test) const
    {
        std::vector<size_t> columns;
        for (size_t column = 0; column < GetWidth(); ++column)
        {
            if (test(column))
            {
                columns.push_back(column);
            }
        }
        return columns;
    }

    /// For a message: the labels of up to 30 columns.
    std::string ListLabels(const std::vector<size_t>& columns) const;

    /// The column with this name, in any letter case, or this number from 1.
    size_t FindColumn(const std::string& label, const std::string& setting) const;

    /// What the column holds in the first rows; known before any call of Next.
    const ColumnSample& GetSample(size_t column) const
    {
        return m_layout.columns[column];
    }

    /// The first cells of these columns that are not missing, with blanks between them.
    std::string GetFirstCells(const std::vector<size_t>& columns) const;

    /// A second reader of the file, from its start; none if it cannot be read twice, as a pipe.
    /// `hasHeader` replaces the first one's, if given.
    std::optional<TableReader> Reopen(std::optional<bool> hasHeader = {}) const;

    /// From now on, a line that names a total in a first column of values is no row.
    void SkipTotals()
    {
        m_skipTotals = true;
    }

    /// Moves to the next row; false at the end. A repeated header is none. A line of only
    /// separators is one if `keepEmpty`.
    bool Next(bool keepEmpty = false);

    /// How many lines the last call of Next passed over that could be rows of empty cells: those of
    /// only separators and, in a table of one column, blank ones.
    uint64_t CountEmptyLines() const
    {
        return m_emptyLines;
    }

    /// The row's cells in these columns, with blanks between them. It is valid until the next call.
    std::string_view JoinCells(const std::vector<size_t>& columns);

    /// Trimmed, and without its outer quotes. It is valid until Next is called.
    std::string_view GetCell(size_t column) const
    {
        return m_cells[column];
    }

    /// The finite number in this column of the row, or else NaN.
    double FindNumber(size_t column)
    {
        return FindNumber(m_cells[column]);
    }

    /// The same for a part of a cell.
    double FindNumber(std::string_view text)
    {
        const double value = m_dialect.Read(text);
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

    /// The same with a column, and a colon.
    std::string Where(size_t column) const;

    /// Whether the cell starts with a word such as "Total" or "Average".
    static bool NamesTotal(std::string_view cell);

    /// As it was given, for messages.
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
    /// One of the first records.
    struct Record
    {
        uint64_t line;
        uint64_t blanks; ///< all the blank lines above it
        std::string text;
    };

    bool IsNoRow(std::string_view record, bool keepEmpty) const;
    bool ReadRecord(std::string_view& record);
    std::vector<std::string> ReadFirstRecords();
    [[noreturn]] void RefuseNumber(size_t column, const char* advice) const;

    std::optional<bool> m_hasHeader;
    bool m_skipTotals = false;
    std::string m_comment; ///< the last before any record
    std::string m_preamble;
    LineReader m_lines;
    std::string m_joined; ///< a record with a line break inside quotes
    uint64_t m_line = 0;
    uint64_t m_blanksRead = 0;
    uint64_t m_blanksPassed = 0; ///< those above the row
    uint64_t m_emptyLines = 0;
    std::vector<Record> m_ahead;
    size_t m_nextAhead = 0;
    std::vector<std::string> m_first; ///< those of them that are more than separators
    TableDialect m_dialect;
    TableLayout m_layout;
    std::string m_joinedCells;
    std::vector<std::string_view> m_cells;
};

} // namespace ns3::sew
