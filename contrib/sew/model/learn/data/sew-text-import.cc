// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-text-import.h"

#include "ns3/sew-error.h"
#include "ns3/sew-quantity.h"

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <regex>

namespace ns3::sew
{

namespace
{
/// Opens a text, unless it is in a format that would pass for a table and mean something else.
LineReader
OpenText(const std::string& path)
{
    LineReader lines(path);
    static const std::regex libsvm(
        R"(^[-+\d.,]{1,99} +(qid:\d+ +)?\d{1,9}:[-+\d.eE]{1,99}( +\d{1,9}:| *\r?\n))");
    const std::string start(lines.Peek());
    const bool arff =
        boost::istarts_with(start, "@relation") || boost::icontains(start, "\n@relation");
    if (arff || std::regex_search(start.substr(0, 300), libsvm))
    {
        Fail(path,
             " is in the ",
             arff ? "ARFF" : "LIBSVM",
             " format; load it with ",
             arff ? "scipy.io.arff.loadarff" : "sklearn.datasets.load_svmlight_file",
             " and save it as CSV");
    }
    return lines;
}

/// A model knows its own names and categories, and so what the first row is where looks mislead.
std::optional<bool>
KnowsHeader(const TableReader& table, const Schema& model)
{
    std::set<std::string> first;
    for (size_t column = 0; column < table.GetWidth(); ++column)
    {
        first.insert(table.GetHeader().empty() ? table.GetFirstCells({column})
                                               : table.GetName(column));
    }
    const auto isFirst = [&first](const std::string& text) { return first.count(text) > 0; };
    if (!model.names.empty() && std::all_of(model.names.begin(), model.names.end(), isFirst))
    {
        return table.GetHeader().empty() ? std::optional(true) : std::nullopt;
    }
    const auto hasCategory = [&isFirst](const auto& entry) {
        return std::any_of(entry.second.begin(), entry.second.end(), isFirst);
    };
    const bool data = model.categories.size() == model.features &&
                      std::all_of(model.categories.begin(), model.categories.end(), hasCategory);
    return (data && !table.GetHeader().empty()) || (model.toldNoHeader && table.MayStartWithNames())
               ? std::optional(false)
               : std::nullopt;
}

TableReader
OpenTable(const std::string& path, const DataRequest& request)
{
    TableReader table(OpenText(path), request.header);
    const auto known = request.schema == nullptr || request.header
                           ? std::nullopt
                           : KnowsHeader(table, *request.schema);
    auto again = known ? table.Reopen(known) : std::nullopt;
    if (!again && (known || table.MayStartWithNames()))
    {
        const std::string option = request.names.Dashed("header");
        Fail(path,
             ": the first row could be names or data; give ",
             option,
             "=true or ",
             option,
             "=false");
    }
    return std::move(again ? *again : table);
}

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
} // namespace

TextImport::TextImport(const std::string& path, const DataRequest& request)
    : m_request(request),
      m_table(OpenTable(path, request)),
      m_roles(m_table, request, m_schema)
{
    m_schema.toldNoHeader = request.header == false;
    if (request.schema != nullptr)
    {
        m_schema.categories = request.schema->categories;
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
        const double number = m_table.FindNumber(cell); // 1 and 1.0 are one class
        row[features.size()] = Encode(*m_roles.label,
                                      m_labelCodes,
                                      m_schema.labels,
                                      std::abs(number) < 1e15 ? ToText(number) : "");
    }
    return true;
}

double
TextImport::ReadOther(size_t feature)
{
    auto& [column, kind, order, insisted] = m_roles.features[feature];
    const std::string_view cell = m_table.GetCell(column);
    const bool training = m_request.schema == nullptr;
    if (m_request.classify && IsMissing(cell))
    {
        return -HUGE_VAL;
    }
    if (kind == CellKind::MISSING)
    {
        kind = KindOf(cell) == CellKind::CLOCK || KindOf(cell) == CellKind::NUMBER ? KindOf(cell)
               : m_request.classify                                                ? CellKind::TEXT
                                    : CellKind::NUMBER;
    }
    if (kind == CellKind::TEXT && training)
    {
        return Encode(column, m_codes[feature], m_schema.categories[feature]);
    }
    if (kind == CellKind::TEXT)
    {
        const Codes& codes = m_codes[feature];
        auto known = codes.find(std::string(cell));
        known = known == codes.end() ? codes.find(Respell(cell)) : known;
        return known == codes.end() ? -HUGE_VAL : static_cast<double>(known->second);
    }
    const auto option = [this](const char* word) { return m_request.names.Dashed(word); };
    if (kind == CellKind::CLOCK && !IsMissing(cell))
    {
        ClockReader& clock = m_clocks.try_emplace(feature, order).first->second;
        if (const auto seconds = clock.Read(cell))
        {
            // A time of day and a date cannot be compared.
            const auto& known =
                training
                    ? m_schema.dates
                          .try_emplace(feature, clock.HasDate() ? ToText(order) : Schema::NO_DATE)
                          .first->second
                    : m_request.schema->dates.at(feature);
            if (clock.HasDate() == (known != Schema::NO_DATE))
            {
                return *seconds;
            }
        }
        Fail(m_table.Where(),
             ", column ",
             m_table.GetLabel(column),
             ": ",
             Quote(cell),
             " is no date or time like those learnt so far; mend it, or give ",
             option("dates"),
             " or ",
             option("ignore"));
    }
    const std::string advice =
        !training            ? ""
        : m_request.classify ? "; leave a missing value empty, or name a column of categories in " +
                                   option("categorical")
                             : Concat("; mend it, or name the column in ",
                                      option("label"),
                                      " or ",
                                      option("ignore"));
    const double number = m_table.GetNumber(column, advice.c_str());
    if (std::abs(number) > DataSet::LARGEST_VALUE)
    {
        Fail(m_table.Where(), ": ", Quote(cell), " is past the limit of 1e100");
    }
    return number;
}

double
TextImport::Encode(size_t column,
                   Codes& codes,
                   std::vector<std::string>& texts,
                   const std::string& key)
{
    const std::string_view cell = m_table.GetCell(column);
    const auto [entry, isNew] =
        codes.try_emplace(key.empty() ? std::string(cell) : key, texts.size());
    if (isNew)
    {
        texts.emplace_back(key.empty() || ToNumber(cell) ? cell : key);
        m_textBytes += 4 * (sizeof(std::string) + cell.size());
        if (m_textBytes > m_request.memory)
        {
            const auto most =
                std::max_element(m_codes.begin(), m_codes.end(), [](const auto& a, const auto& b) {
                    return a.second.size() < b.second.size();
                });
            const bool label = most == m_codes.end() || most->second.size() < m_labelCodes.size();
            Fail(m_table.Where(),
                 ": the different texts of column ",
                 m_table.GetLabel(label ? *m_roles.label : m_roles.features[most->first].column),
                 " need more than ",
                 m_request.names.Dashed("memory"),
                 label ? "; is it the label?"
                       : "; if they are names, give the column in " +
                             m_request.names.Dashed("ignore"));
        }
    }
    return static_cast<double>(entry->second);
}

bool
TextImport::HoldsNames(size_t feature, uint64_t rows) const
{
    const auto& texts = m_schema.categories.at(feature);
    const std::string label = m_table.GetLabel(m_roles.features[feature].column);
    const auto option = [&](const char* word) { return m_request.names.Dashed(word); };
    const auto isValue = [](const std::string& text) {
        return ToNumberWithAnyMark(text) || LooksLikeClock(text);
    };
    const auto values = static_cast<size_t>(std::count_if(texts.begin(), texts.end(), isValue));
    const bool names = texts.size() >= 10 && 5 * texts.size() > 4 * rows;
    if (m_roles.features[feature].insisted)
    {
        return false;
    }
    if (2 * values > texts.size() && (names || texts.size() > 100))
    {
        Fail(m_table.GetPath(),
             ": column ",
             label,
             " has many numbers or times, such as ",
             Quote(*std::find_if(texts.rbegin(), texts.rend(), isValue)),
             ", but ",
             Quote(texts[0]),
             " cannot be read as one; mend it, or name the column in ",
             option("categorical"),
             " or ",
             option("ignore"));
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
