// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-text-import.h"

#include "ns3/sew-error.h"
#include "ns3/sew-quantity.h"

#include <algorithm>
#include <boost/algorithm/string.hpp>

namespace ns3::sew
{

std::optional<size_t>
ChooseLabelColumn(const std::string& path,
                  size_t width,
                  std::optional<size_t> named,
                  const DataRequest& request)
{
    if (const Schema* model = request.schema)
    {
        if (width != model->features + 1 && (named || width != model->features))
        {
            Fail(path,
                 " has ",
                 width,
                 " columns, and the model takes ",
                 model->features,
                 ", or one more with the label");
        }
        return named || width == model->features ? named : model->labelColumn.value_or(width - 1);
    }
    if (width < 2 && (named || request.classify))
    {
        Fail(path, " has one column, so no feature beside the label");
    }
    return named || !request.classify ? named : width - 1;
}

TextImport::TextImport(const std::string& path, const DataRequest& request)
    : m_request(request),
      m_table(LineReader(path), {request.header, request.schema != nullptr})
{
    if (!request.header && m_table.MayStartWithColumnNumbers())
    {
        Fail(path,
             ": the first row could be data or the columns' numbers; give ",
             request.names.Dashed("header"),
             "=true or ",
             request.names.Dashed("header"),
             "=false");
    }
    ChooseColumns();
    m_schema.features = m_columns.size();
    for (size_t i = 0; !m_table.GetHeader().empty() && i < m_columns.size(); ++i)
    {
        m_schema.names.push_back(m_table.GetHeader()[m_columns[i]]);
    }
    m_schema.labelName =
        m_label && !m_table.GetHeader().empty() ? m_table.GetHeader()[*m_label] : "";
    FindCategories();
}

void
TextImport::ChooseColumns()
{
    const auto& header = m_table.GetHeader();
    const auto named =
        m_request.label.empty()
            ? std::nullopt
            : std::optional(m_table.FindColumn(m_request.label, m_request.names.Dashed("label")));
    if (m_request.schema != nullptr && !m_request.schema->names.empty() && !header.empty())
    {
        MatchNames(named);
        return;
    }
    for (size_t column = 0; column < m_table.GetWidth(); ++column)
    {
        // pandas and R write row numbers under an empty name, and some programs end each row with a
        // separator.
        const bool unnamed = header.empty() || header[column].empty();
        const bool index = column == 0 && !header.empty() && unnamed;
        if (column == named ||
            !(index || (unnamed && column + 1 == m_table.GetWidth() &&
                        m_table.GetFirstCells(column).empty == m_table.GetFirstCells(column).all)))
        {
            m_columns.push_back(column);
        }
    }
    const auto place =
        named ? std::optional<size_t>(std::find(m_columns.begin(), m_columns.end(), *named) -
                                      m_columns.begin())
              : std::nullopt;
    m_schema.labelColumn = ChooseLabelColumn(m_table.GetPath(), m_columns.size(), place, m_request);
    if (m_schema.labelColumn)
    {
        m_label = m_columns[*m_schema.labelColumn];
        m_columns.erase(m_columns.begin() + static_cast<ptrdiff_t>(*m_schema.labelColumn));
    }
    if (m_columns.empty())
    {
        Fail(m_table.GetPath(), " has no columns of data");
    }
}

void
TextImport::MatchNames(std::optional<size_t> named)
{
    const auto& header = m_table.GetHeader();
    const Schema& model = *m_request.schema;
    std::multimap<std::string, size_t> columns; // a repeated name is matched in order
    for (size_t column = 0; column < header.size(); ++column)
    {
        columns.emplace(boost::to_lower_copy(header[column]), column);
    }
    const auto take = [&columns](const std::string& name) -> std::optional<size_t> {
        const auto [first, last] = columns.equal_range(boost::to_lower_copy(name));
        return first == last ? std::nullopt : std::optional(columns.extract(first).mapped());
    };
    for (const std::string& name : model.names)
    {
        const auto column = take(name);
        if (!column)
        {
            Fail(m_table.GetPath(), " has no column ", Quote(name), ", which the model needs");
        }
        m_columns.push_back(*column);
    }
    m_label = named || model.labelName.empty() ? named : take(model.labelName);
}

void
TextImport::FindCategories()
{
    std::vector<std::string> forced;
    boost::split(forced, m_request.categorical, boost::is_any_of(","));
    std::vector<bool> text(m_table.GetWidth());
    for (size_t i = 0; !m_request.categorical.empty() && i < forced.size(); ++i)
    {
        text[m_table.FindColumn(forced[i], m_request.names.Dashed("categorical"))] = true;
    }
    m_codes.resize(m_columns.size());
    for (size_t feature = 0; feature < m_columns.size(); ++feature)
    {
        const auto& cells = m_table.GetFirstCells(m_columns[feature]);
        const bool mostlyText = m_request.classify && 2 * cells.digits < cells.all - cells.missing;
        if (m_request.schema != nullptr ? m_request.schema->categories.count(feature) > 0
                                        : mostlyText || text[m_columns[feature]])
        {
            auto& texts = m_schema.categories[feature];
            texts = m_request.schema != nullptr ? m_request.schema->categories.at(feature) : texts;
            m_codes[feature].emplace();
            for (size_t code = 0; code < texts.size(); ++code)
            {
                m_codes[feature]->emplace(texts[code], code);
            }
        }
    }
}

bool
TextImport::Next(double* row)
{
    if (!m_table.Next())
    {
        return false;
    }
    for (size_t feature = 0; feature < m_columns.size(); ++feature)
    {
        const size_t column = m_columns[feature];
        const std::string_view cell = m_table.GetCell(column);
        auto& codes = m_codes[feature];
        if (const double number = codes ? NAN : m_table.FindNumber(column);
            std::abs(number) <= DataSet::LARGEST_VALUE)
        {
            row[feature] = number;
        }
        else if (m_request.classify && TableReader::IsMissing(cell))
        {
            row[feature] = -HUGE_VAL;
        }
        else if (codes && m_request.schema != nullptr)
        {
            const auto known = codes->find(std::string(cell));
            row[feature] = known == codes->end() ? -HUGE_VAL : static_cast<double>(known->second);
        }
        else if (codes)
        {
            row[feature] = Encode(cell, *codes, m_schema.categories[feature]);
        }
        else
        {
            const std::string advice =
                m_request.schema != nullptr ? ""
                : m_request.classify
                    ? "; if the column holds categories, name it in " +
                          m_request.names.Dashed("categorical")
                    : "; if the column is a label, name it in " + m_request.names.Dashed("label");
            m_table.GetNumber(column, advice.c_str());
            Fail(m_table.Where(), ": ", Quote(cell), " is past the limit of 1e100");
        }
    }
    if (m_label)
    {
        const std::string_view cell = m_table.GetCell(*m_label);
        if (m_request.classify && m_request.schema == nullptr && IsMissingLabel(cell))
        {
            Fail(m_table.Where(), ": the label is missing");
        }
        const auto number = ToNumber(cell); // 1 and 1.0 are one class
        row[m_columns.size()] = Encode(cell,
                                       m_labelCodes,
                                       m_schema.labels,
                                       number && cell.size() < 16 ? ToText(*number) : "");
    }
    return true;
}

double
TextImport::Encode(std::string_view cell,
                   Codes& codes,
                   std::vector<std::string>& texts,
                   const std::string& key)
{
    const auto [entry, isNew] =
        codes.try_emplace(key.empty() ? std::string(cell) : key, texts.size());
    if (isNew)
    {
        texts.emplace_back(cell);
        m_textBytes += 4 * (sizeof(std::string) + cell.size());
        if (m_textBytes > m_request.memory)
        {
            Fail(m_table.Where(),
                 ": the different texts so far need more than ",
                 m_request.names.Dashed("memory"),
                 "; is a column an identifier?");
        }
    }
    return static_cast<double>(entry->second);
}

} // namespace ns3::sew
