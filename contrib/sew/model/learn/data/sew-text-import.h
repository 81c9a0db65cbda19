// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-column-roles.h"

#include <unordered_map>

namespace ns3::sew
{

/// Turns the rows of a text table into numbers.
class TextImport
{
  public:
    TextImport(const std::string& path, const DataRequest& request);

    /// Its categories and labels grow as rows are read.
    const Schema& GetSchema() const
    {
        return m_schema;
    }

    bool HasLabels() const
    {
        return m_roles.label.has_value();
    }

    /// Codes are provisional: a text gets the next one when it first appears.
    bool Next(double* row);

    /// After the last row: drops columns of names from the schema, and sorts the texts of the
    /// others, so that no code tells where in the file a text first stood. Returns what the rows
    /// must become.
    std::vector<DataSet::NewColumn> SettleCodes(uint64_t rows);

    FileStamp Finish()
    {
        return m_table.Finish();
    }

  private:
    using Codes = std::unordered_map<std::string, size_t>;

    /// The file's column for a place in a row, where the label follows the features.
    size_t GetColumn(size_t place) const
    {
        return place < m_roles.features.size() ? m_roles.features[place].column : *m_roles.label;
    }

    /// Any cell but a plain number.
    double ReadOther(size_t feature);
    double ReadCategory(size_t feature, std::string_view cell);
    double ReadDate(size_t feature, std::string_view cell);
    double ReadNumber(size_t column);
    double Encode(size_t place, const std::string& key, std::string_view text);
    /// Reads the remaining rows, to say how much memory their texts need.
    [[noreturn]] void RefuseTexts();
    bool HoldsNames(size_t feature, uint64_t rows) const;

    const DataRequest& m_request;
    TableReader m_table;
    Schema m_schema;
    ColumnRoles m_roles;
    std::map<size_t, Codes> m_codes;        ///< for each feature of text, and the label
    std::map<size_t, ClockReader> m_clocks; ///< for each of dates
    uint64_t m_textBytes = 0;
};

} // namespace ns3::sew
