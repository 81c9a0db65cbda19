// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-text-import.h"

#include "sew-data-table.h"

#include "ns3/sew-error.h"
#include "ns3/sew-hash-random.h"
#include "ns3/sew-quantity.h"

#include <algorithm>
#include <boost/algorithm/string.hpp>

namespace ns3::sew
{

namespace
{
/// What a category is matched by in new data, if not as written: programs write 1 as 1.0, and true
/// as TRUE or 1.
std::string
Respell(std::string_view cell)
{
    const std::string text = boost::to_lower_copy(std::string(cell));
    return '\n' + (text == "true" ? "1" : text == "false" ? "0" : ToLabelKey(text));
}

/// Sorts texts, by number where they start with one. Returns the new place of each.
std::vector<double>
SortTexts(std::vector<std::string>& texts)
{
    std::vector<std::tuple<double, std::string, size_t>> keys;
    keys.reserve(texts.size());
    for (std::string& text : texts)
    {
        const double number = ToNumber(SplitQuantity(text).first).value_or(HUGE_VAL);
        keys.emplace_back(number, std::move(text), keys.size());
    }
    std::sort(keys.begin(), keys.end());
    std::vector<double> places(texts.size());
    for (size_t place = 0; place < keys.size(); ++place)
    {
        texts[place] = std::move(std::get<1>(keys[place]));
        places[std::get<2>(keys[place])] = static_cast<double>(place);
    }
    return places;
}

/// Adds up the memory of different texts without keeping them, from a sample of those with the
/// least hashes.
class TextTally
{
  public:
    void Add(size_t column, std::string_view text)
    {
        m_least.emplace(RandomBits(column, std::hash<std::string_view>()(text)),
                        Schema::GetBytes(text));
        if (m_least.size() > SAMPLE)
        {
            m_least.erase(std::prev(m_least.end()));
        }
    }

    /// With a tenth to spare, which is six times the sample's error.
    double GetBytes() const
    {
        double bytes = 0;
        for (const auto& [hash, own] : m_least)
        {
            bytes += static_cast<double>(own);
        }
        return 1.1 * bytes *
               (m_least.size() < SAMPLE ? 1
                                        : 0x1p64 / static_cast<double>(m_least.rbegin()->first));
    }

  private:
    static constexpr size_t SAMPLE = 4096;
    std::map<uint64_t, size_t> m_least;
};
} // namespace

TextImport::TextImport(const std::string& path, const DataRequest& request)
    : m_request(request),
      m_table(OpenDataTable(path, request)),
      m_roles(m_table, request, m_schema)
{
    m_schema.toldNoHeader = request.header == false;
    if (request.schema != nullptr)
    {
        m_schema.categories = request.schema->categories;
        m_schema.dates = request.schema->dates;
    }
    for (const auto& [feature, texts] : m_schema.categories)
    {
        for (size_t code = 0; code < texts.size(); ++code)
        {
            m_codes[feature].emplace(texts[code], code);
        }
        for (size_t code = 0; code < texts.size(); ++code)
        {
            m_codes[feature].emplace(Respell(texts[code]), code);
        }
    }
}

bool
TextImport::Next(double* row)
{
    // A row of nothing but gaps keeps its place among a forest's predictions. With a label column
    // it is a blank line, as in training.
    if (!m_table.Next(m_request.classify && !HasLabels()))
    {
        return false;
    }
    const auto& features = m_roles.features;
    for (size_t i = 0; i < features.size(); ++i)
    {
        const double number =
            features[i].kind == CellKind::NUMBER ? m_table.FindNumber(features[i].column) : NAN;
        row[i] = std::abs(number) <= DataSet::LARGEST_VALUE ? number : ReadOther(i);
    }
    if (m_roles.label)
    {
        const std::string_view cell = m_table.GetCell(*m_roles.label);
        if (m_request.classify && m_request.schema == nullptr && IsMissingLabel(cell))
        {
            Fail(m_table.Where(), ": the label is missing");
        }
        // As written, unless that is with a decimal comma.
        const std::string key = ToCellKey(cell, m_table.FindNumber(cell));
        row[features.size()] =
            Encode(features.size(), key, key == cell || ToNumber(cell) ? cell : key);
    }
    return true;
}

double
TextImport::ReadOther(size_t feature)
{
    CellKind& kind = m_roles.features[feature].kind;
    const std::string_view cell = m_table.GetCell(GetColumn(feature));
    if (IsMissing(cell))
    {
        return m_request.classify ? -HUGE_VAL : ReadNumber(GetColumn(feature));
    }
    if (kind == CellKind::MISSING) // its first rows were
    {
        const CellKind own = KindOf(cell);
        kind = own == CellKind::CLOCK                           ? own
               : own == CellKind::NUMBER || !m_request.classify ? CellKind::NUMBER
                                                                : CellKind::TEXT;
    }
    return kind == CellKind::TEXT    ? ReadCategory(feature, cell)
           : kind == CellKind::CLOCK ? ReadDate(feature, cell)
                                     : ReadNumber(GetColumn(feature));
}

double
TextImport::ReadCategory(size_t feature, std::string_view cell)
{
    if (m_request.schema == nullptr)
    {
        return Encode(feature, std::string(cell), cell);
    }
    const Codes& codes = m_codes[feature];
    auto known = codes.find(std::string(cell));
    known = known == codes.end() ? codes.find(Respell(cell)) : known;
    return known == codes.end() ? -HUGE_VAL : static_cast<double>(known->second);
}

double
TextImport::ReadDate(size_t feature, std::string_view cell)
{
    const DateOrder order = m_roles.features[feature].order;
    ClockReader& clock = m_clocks.try_emplace(feature, order).first->second;
    const auto seconds = clock.Read(cell);
    // A time of day and a date cannot be compared.
    const auto known =
        m_schema.dates.try_emplace(feature, clock.HasDate() ? ToText(order) : Schema::NO_DATE)
            .first;
    if (!seconds || clock.HasDate() != (known->second != Schema::NO_DATE))
    {
        Fail(m_table.Where(GetColumn(feature)) + Quote(cell),
             " is no date or time like those learnt so far; mend it, or give ",
             m_request.NameOf("dates") + " or " + m_request.NameOf("ignore"));
    }
    return *seconds;
}

double
TextImport::ReadNumber(size_t column)
{
    const std::string advice =
        m_request.schema != nullptr ? ""
        : m_request.classify ? "; leave a missing value empty, or name a column of categories in " +
                                   m_request.NameOf("categorical")
                             : "; mend it, or name the column in " + m_request.NameOf("label") +
                                   " or " + m_request.NameOf("ignore");
    const double number = m_table.GetNumber(column, advice.c_str());
    if (std::abs(number) > DataSet::LARGEST_VALUE)
    {
        Fail(m_table.Where(), ": ", Quote(m_table.GetCell(column)), " is past the limit of 1e100");
    }
    return number;
}

double
TextImport::Encode(size_t place, const std::string& key, std::string_view text)
{
    Codes& codes = m_codes[place];
    const auto [entry, isNew] = codes.try_emplace(key, codes.size());
    if (isNew)
    {
        (place < m_schema.features ? m_schema.categories[place] : m_schema.labels)
            .emplace_back(text);
        m_textBytes += Schema::GetBytes(text);
        if (m_textBytes > m_request.memory)
        {
            RefuseTexts();
        }
    }
    return static_cast<double>(entry->second);
}

void
TextImport::RefuseTexts()
{
    TextTally tally;
    size_t most = m_codes.begin()->first;
    for (const auto& [place, codes] : m_codes)
    {
        most = codes.size() > m_codes.at(most).size() ? place : most;
        for (const auto& [key, code] : codes)
        {
            tally.Add(place, key);
        }
    }
    do
    {
        for (const auto& [place, codes] : m_codes)
        {
            tally.Add(place, m_table.GetCell(GetColumn(place)));
        }
    } while (m_table.Next());
    Fail(m_table.GetPath() + ": its different texts, such as those of column ",
         m_table.GetLabel(GetColumn(most)) + ", need about ",
         ToText(std::ceil(tally.GetBytes() / 1024)) + "KiB of " + m_request.NameOf("memory"),
         ", beside what the learner takes; ",
         most == m_schema.features
             ? "is that column the label?"
             : "if they are names, give the column in " + m_request.NameOf("ignore"));
}

bool
TextImport::HoldsNames(size_t feature, uint64_t rows) const
{
    if (m_roles.features[feature].insisted)
    {
        return false;
    }
    const auto& texts = m_schema.categories.at(feature);
    const auto isValue = [](const std::string& text) {
        return ToNumberWithAnyMark(text) || LooksLikeClock(text);
    };
    const bool names = texts.size() >= 10 && 5 * texts.size() > 4 * rows;
    if ((names || texts.size() > 100) &&
        2 * static_cast<size_t>(std::count_if(texts.begin(), texts.end(), isValue)) > texts.size())
    {
        Fail(m_table.GetPath() + ": column " + m_table.GetLabel(GetColumn(feature)),
             " has many numbers or times, such as ",
             Quote(*std::find_if(texts.rbegin(), texts.rend(), isValue)),
             ", but " + Quote(texts[0]) + " cannot be read as one; mend it, or name the column in ",
             m_request.NameOf("categorical") + " or " + m_request.NameOf("ignore"));
    }
    return names;
}

std::vector<DataSet::NewColumn>
TextImport::SettleCodes(uint64_t rows)
{
    m_codes.clear();
    std::vector<DataSet::NewColumn> columns;
    std::vector<size_t> gone;
    for (size_t feature = 0; feature < m_schema.features; ++feature)
    {
        const size_t column = m_roles.features[feature].column;
        const auto texts = m_schema.categories.find(feature);
        if (texts == m_schema.categories.end())
        {
            columns.push_back({feature});
        }
        else if (!HoldsNames(feature, rows))
        {
            columns.push_back({feature, SortTexts(texts->second)});
        }
        else
        {
            gone.push_back(feature);
            m_schema.ignored.push_back(column - m_roles.firstColumn);
            m_schema.ignoredNames.push_back(m_table.GetLabel(column));
        }
    }
    if (columns.empty())
    {
        Fail(m_table.GetPath(),
             " has no feature but names, as in column ",
             m_schema.ignoredNames.back());
    }
    if (HasLabels())
    {
        columns.push_back({m_schema.features, SortTexts(m_schema.labels)});
    }
    m_schema.RemoveFeatures(gone);
    std::sort(m_schema.ignored.begin(), m_schema.ignored.end());
    return columns;
}

} // namespace ns3::sew
