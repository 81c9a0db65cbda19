// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-data-set.h"
#include "ns3/sew-table-reader.h"

#include <unordered_map>

namespace ns3::sew
{

/// Which of a file's columns is the label, given the one that --label names, if any.
std::optional<size_t> ChooseLabelColumn(const std::string& path,
                                        size_t width,
                                        std::optional<size_t> named,
                                        const DataRequest& request);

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
        return m_label.has_value();
    }

    bool Next(double* row);

    FileStamp Finish()
    {
        return m_table.Finish();
    }

  private:
    using Codes = std::unordered_map<std::string, size_t>;

    void ChooseColumns();
    void MatchNames(std::optional<size_t> named);
    void FindCategories();
    double Encode(std::string_view cell,
                  Codes& codes,
                  std::vector<std::string>& texts,
                  const std::string& key = "");

    const DataRequest& m_request;
    TableReader m_table;
    Schema m_schema;
    std::vector<size_t> m_columns; ///< of the features
    std::optional<size_t> m_label;
    std::vector<std::optional<Codes>> m_codes; ///< for each feature of text
    Codes m_labelCodes;
    uint64_t m_textBytes = 0;
};

} // namespace ns3::sew
