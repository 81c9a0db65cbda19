// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-column-roles.h"

#include "ns3/sew-date-order.h"
#include "ns3/sew-error.h"
#include "ns3/sew-quantity.h"

#include <algorithm>
#include <boost/algorithm/string.hpp>

namespace ns3::sew
{

namespace
{

std::set<size_t>
FindColumns(const TableReader& table, const std::string& list, const std::string& option)
{
    std::set<size_t> columns;
    for (const std::string& label : SplitList(list, ','))
    {
        columns.insert(table.FindColumn(label, option));
    }
    return columns;
}

/// Whether the cells are measurements that carry a unit, such as 5.2 kg or $1,200, and not
/// categories such as 4G or 10-19.
bool
HoldsUnits(const ColumnSample& sample)
{
    const auto measured = [](const std::string& cell) {
        const std::string_view number = SplitQuantity(cell).first;
        return number.find_first_not_of("0123456789.,' ", number.find_first_of("0123456789")) ==
               std::string_view::npos;
    };
    const auto fraction = [](const std::string& cell) {
        return SplitQuantity(cell).first.find_first_of(".,") != std::string_view::npos;
    };
    const auto& cells = sample.cells;
    return sample.kind == CellKind::QUANTITY && std::all_of(cells.begin(), cells.end(), measured) &&
           (sample.CountDistinct() > 20 || std::any_of(cells.begin(), cells.end(), fraction));
}

enum class Identifier
{
    NO,
    MAYBE,
    YES,
};

/// Whether a column numbers the rows, by its name and its first cells.
Identifier
JudgeNumbers(const std::string& name, const ColumnSample& sample)
{
    const auto words = WordsOf(name);
    const auto& numbers = sample.numbers;
    const auto whole = [](double number) { return number == std::floor(number); };
    if (!words.empty() && words[0] == "unnamed" && sample.Counts())
    {
        return Identifier::YES;
    }
    if (numbers.size() < 4 || 10 * sample.CountDistinct() < 9 * numbers.size() ||
        !std::all_of(numbers.begin(), numbers.end(), whole))
    {
        return Identifier::NO;
    }
    size_t steps = 0; // of one; a few rows may have been removed
    for (size_t row = 1; row < numbers.size(); ++row)
    {
        steps += numbers[row] == numbers[row - 1] + 1 ? 1 : 0;
    }
    const bool counts = 3 * steps >= 2 * numbers.size() && std::abs(numbers[0]) <= 10;
    if (name == "#" ||
        IsAmong(boost::join(words, ""),
                "id index idx row rowid rownum rownumber rowname rownames no nr unnamed0 unnamed01 "
                "level0") ||
        (counts && HasWordAmong(name, "id index idx row no nr")))
    {
        return Identifier::YES;
    }
    // Time, and a quantity with a symbol such as x, may well go up by one.
    const bool quantity =
        HasWordAmong(name, "time timestamp step day hour minute second seconds frame") ||
        (name.size() == 1 && std::islower(name[0]) != 0 && !IsAmong(name, "i n"));
    return (!words.empty() && words.back() == "id") || (counts && numbers.size() >= 10 && !quantity)
               ? Identifier::MAYBE
               : Identifier::NO;
}

/// Finds a model's columns by their names. A repeated name is matched in order.
ColumnChoice
MatchNames(const TableReader& table, const Schema& model, std::optional<size_t> label)
{
    std::multimap<std::string, size_t> columns;
    for (size_t column = 0; column < table.GetWidth(); ++column)
    {
        columns.emplace(boost::to_lower_copy(table.GetHeader()[column]), column);
    }
    const auto take = [&columns](const std::string& name) -> std::optional<size_t> {
        const std::string bare = name.substr(name.size() > 1 && name[0] == '#' &&
                                                     columns.count(boost::to_lower_copy(name)) == 0
                                                 ? 1
                                                 : 0);
        const auto [first, last] = columns.equal_range(boost::to_lower_copy(bare));
        return first == last ? std::nullopt : std::optional(columns.extract(first).mapped());
    };
    ColumnChoice choice;
    for (const std::string& name : model.names)
    {
        const auto column = take(name);
        if (!column)
        {
            Fail(table.GetPath(), " has no column ", Quote(name), ", which the model needs");
        }
        choice.features.push_back(*column);
    }
    choice.label = label || model.labelName.empty() ? label : take(model.labelName);
    return choice;
}

/// Works ColumnRoles out, and collects what it would have to guess.
class RoleChooser
{
  public:
    RoleChooser(const TableReader& table, const DataRequest& request)
        : m_table(table),
          m_request(request),
          m_categorical(FindColumns(table, request.categorical, Option("categorical"))),
          m_kept(FindColumns(table, request.keep, Option("keep")))
    {
        m_kept.insert(m_categorical.begin(), m_categorical.end());
    }

    void Choose(ColumnRoles& roles, Schema& schema)
    {
        const auto& header = m_table.GetHeader();
        const Schema* model = m_request.schema;
        const auto label =
            m_request.label.empty()
                ? std::nullopt
                : std::optional(m_table.FindColumn(m_request.label, Option("label")));
        const ColumnChoice choice = model != nullptr && !model->names.empty() && !header.empty()
                                        ? MatchNames(m_table, *model, label)
                                        : ChooseUnnamed(label, roles, schema);
        roles.label = choice.label;
        schema.features = choice.features.size();
        schema.labelName = choice.label && !header.empty() ? header[*choice.label] : "";
        for (const size_t column : choice.features)
        {
            if (!header.empty())
            {
                schema.names.push_back(header[column]);
            }
            roles.features.push_back(DescribeFeature(column, roles.features.size()));
        }
        if (!m_texts.empty())
        {
            m_questions.Ask(Concat("clustering takes numbers, not the text in column",
                                   m_texts.size() > 1 ? "s " : " ",
                                   ListOf(m_texts)),
                            Concat(Option("ignore"),
                                   '=',
                                   boost::join(m_texts, ","),
                                   choice.label ? "" : ", or a label as " + Option("label")));
        }
        if (!m_mixed.empty())
        {
            m_questions.Ask("words stand among the numbers of " + ListOf(m_mixed),
                            "missing values as empty cells, or " +
                                OfferWaysOut(boost::join(m_mixed, ",")));
        }
        m_questions.Raise(m_table.GetPath());
    }

  private:
    std::string Option(const std::string& word) const
    {
        return m_request.names.Dashed(word);
    }

    std::string OfferWaysOut(const std::string& labels) const
    {
        return (m_request.classify ? Option("categorical") + '=' + labels + " or " : "") +
               Option("ignore") + '=' + labels;
    }

    /// As an option can name it.
    std::string LabelOf(size_t column) const
    {
        const std::string label = m_table.GetLabel(column);
        return label.find_first_of(", \"'#$()") == std::string::npos ? label : Concat(column + 1);
    }

    ColumnChoice ChooseUnnamed(std::optional<size_t> label, ColumnRoles& roles, Schema& schema)
    {
        // pandas and R write row numbers under an empty name, and some programs end each row with a
        // separator.
        const auto& header = m_table.GetHeader();
        const auto unnamed = [&](size_t column) {
            return column != label && m_kept.count(column) == 0 &&
                   (m_table.GetName(column).empty() ||
                    boost::starts_with(header[column], "Unnamed: "));
        };
        const size_t last = m_table.GetWidth() - 1;
        roles.firstColumn = !header.empty() && header[0].empty() && unnamed(0) ? 1 : 0;
        schema.ignoredNames.assign(m_table.GetSample(0).blank ? 0 : roles.firstColumn, "1");
        std::vector<size_t> columns;
        for (size_t column = roles.firstColumn; column <= last; ++column)
        {
            if (column < last || !unnamed(last) || !m_table.GetSample(last).blank)
            {
                columns.push_back(column);
            }
        }
        auto ignored = FindColumns(m_table, m_request.ignore, Option("ignore"));
        const bool training = m_request.schema == nullptr;
        for (size_t i = columns.size(); training && m_request.classify && !label && i-- > 0;)
        {
            label = ignored.count(columns[i]) == 0 ? std::optional(columns[i]) : label;
        }
        const size_t others =
            columns.size() - (label ? 1 : 0) - std::min(ignored.size(), columns.size());
        for (const size_t column : columns)
        {
            if (training && column != label && ignored.count(column) + m_kept.count(column) == 0 &&
                IsIdentifier(column, others > 1))
            {
                ignored.insert(column);
            }
        }
        for (const size_t column : ignored)
        {
            schema.ignoredNames.push_back(m_table.GetLabel(column));
        }
        ColumnChoice choice =
            ChooseByPlace(m_table.GetPath(), columns, label, ignored, m_request, schema);
        // A column more than the model takes may be an index before the features, and no label
        // after them.
        const size_t first = choice.features[0];
        if (!training && !label && choice.label > first && m_kept.count(first) == 0 &&
            JudgeNumbers(m_table.GetName(first), m_table.GetSample(first)) != Identifier::NO)
        {
            AskAboutNumbers(first);
        }
        return choice;
    }

    bool IsIdentifier(size_t column, bool beside)
    {
        const ColumnSample& sample = m_table.GetSample(column);
        if (sample.kind != CellKind::NUMBER)
        {
            // A forest can tell names from categories once it has seen all rows.
            return !m_request.classify && sample.kind != CellKind::CLOCK &&
                   sample.cells.size() >= 10 && sample.CountDistinct() == sample.cells.size() &&
                   !HoldsUnits(sample) && !LooksLikeClock(sample.cells[0]);
        }
        const Identifier verdict = JudgeNumbers(m_table.GetName(column), sample);
        if (verdict == Identifier::MAYBE && beside)
        {
            AskAboutNumbers(column);
        }
        return verdict == Identifier::YES;
    }

    void AskAboutNumbers(size_t column)
    {
        m_questions.Ask("column " + m_table.GetLabel(column) + " could number the rows",
                        Concat(Option("ignore"),
                               '=',
                               LabelOf(column),
                               " or ",
                               Option("keep"),
                               '=',
                               LabelOf(column)));
    }

    ColumnRoles::Feature DescribeFeature(size_t column, size_t feature)
    {
        const ColumnSample& sample = m_table.GetSample(column);
        const Schema* model = m_request.schema;
        ColumnRoles::Feature result{column,
                                    sample.kind,
                                    DateOrder::UNKNOWN,
                                    m_kept.count(column) > 0};
        if (model != nullptr)
        {
            result.kind = model->categories.count(feature) > 0 ? CellKind::TEXT
                          : model->dates.count(feature) > 0    ? CellKind::CLOCK
                                                               : CellKind::NUMBER;
        }
        else if (m_categorical.count(column) > 0)
        {
            result.kind = CellKind::TEXT;
        }
        else if (HoldsUnits(sample))
        {
            m_questions.Ask("column " + m_table.GetLabel(column) +
                                " has units in its cells, as in " + Quote(sample.cells[0]),
                            "its numbers bare, or " + OfferWaysOut(LabelOf(column)));
        }
        else if (sample.kind != CellKind::CLOCK && sample.CountDistinct() > 4 &&
                 LooksLikeClock(sample.cells[0]))
        {
            m_questions.Ask("column " + m_table.GetLabel(column) +
                                " has times in no form that can be read, as in " +
                                Quote(sample.cells[0]),
                            "them as 2024-05-03 10:16:30, or " + OfferWaysOut(LabelOf(column)));
        }
        else if (m_request.classify && sample.kind == CellKind::NUMBER &&
                 sample.CountDistinct() <= 20 &&
                 std::count_if(
                     sample.cells.begin(),
                     sample.cells.end(),
                     [](const std::string& cell) { return KindOf(cell) != CellKind::NUMBER; }) > 1)
        {
            m_mixed.push_back(LabelOf(column));
        }
        else if (sample.kind == CellKind::TEXT || sample.kind == CellKind::QUANTITY)
        {
            result.kind = CellKind::TEXT;
            if (!m_request.classify && m_texts.size() < 30)
            {
                m_texts.push_back(LabelOf(column));
            }
        }
        result.order = ParseDateOrder(m_request.dates, Option("dates"));
        if (result.kind == CellKind::CLOCK && m_request.dates.empty())
        {
            const std::string usual =
                model != nullptr && model->dates.at(feature) != Schema::NO_DATE
                    ? model->dates.at(feature)
                    : "";
            result.order = ChooseDateOrder(m_table,
                                           {column},
                                           {false, ParseDateOrder(usual, "the model")},
                                           Option("dates"),
                                           m_questions);
        }
        return result;
    }

    const TableReader& m_table;
    const DataRequest& m_request;
    std::set<size_t> m_categorical;
    std::set<size_t> m_kept;
    std::vector<std::string> m_texts; ///< the columns that clustering cannot take
    std::vector<std::string> m_mixed; ///< those with a few numbers and words
    Questions m_questions;
};

/// Leaves out of `columns` those that the model's training did, if the file has them.
void
IgnoreAsTrained(const std::string& path,
                const std::vector<size_t>& columns,
                const Schema& model,
                const DataRequest& request,
                std::set<size_t>& ignored)
{
    const size_t labels = model.labelColumn ? 1 : 0;
    const size_t all = model.features + model.ignored.size() + labels;
    // The label's place in the training file.
    size_t place = model.labelColumn.value_or(all);
    for (const size_t gone : model.ignored)
    {
        place += gone <= place ? 1 : 0;
    }
    if (columns.size() + labels == all && columns.size() == model.features + 1 && labels == 1)
    {
        Fail(path,
             " has one column more than the model takes; name it in ",
             request.names.Dashed("label"),
             " or in ",
             request.names.Dashed("ignore"));
    }
    for (const size_t gone : model.ignored)
    {
        if (columns.size() == all || columns.size() + labels == all)
        {
            ignored.insert(columns[gone - (columns.size() < all && gone > place ? 1 : 0)]);
        }
    }
}

} // namespace

ColumnChoice
ChooseByPlace(const std::string& path,
              const std::vector<size_t>& columns,
              std::optional<size_t> label,
              std::set<size_t> ignored,
              const DataRequest& request,
              Schema& schema)
{
    const Schema* model = request.schema;
    if (label && ignored.count(*label) > 0)
    {
        Fail(request.names.Dashed("ignore"), " names the label's column");
    }
    if (model != nullptr && ignored.empty() && !(label && columns.size() == model->features + 1))
    {
        IgnoreAsTrained(path, columns, *model, request, ignored);
    }
    ColumnChoice choice{{}, label};
    for (size_t place = 0; place < columns.size(); ++place)
    {
        ignored.count(columns[place]) > 0 ? schema.ignored.push_back(place)
                                          : choice.features.push_back(columns[place]);
    }
    auto& kept = choice.features;
    if (model != nullptr && kept.size() != model->features + 1 &&
        (label || kept.size() != model->features))
    {
        Fail(path,
             " has ",
             kept.size(),
             " columns, and the model takes ",
             model->features,
             ", or one more with the label; leave others out with ",
             request.names.Dashed("ignore"));
    }
    if (!label && !kept.empty() &&
        (model != nullptr ? kept.size() > model->features : request.classify))
    {
        choice.label =
            kept[model != nullptr ? model->labelColumn.value_or(kept.size() - 1) : kept.size() - 1];
    }
    if (choice.label)
    {
        const auto place = std::find(kept.begin(), kept.end(), *choice.label);
        schema.labelColumn = place - kept.begin();
        kept.erase(place);
    }
    if (kept.empty())
    {
        Fail(path,
             " has no feature",
             choice.label ? " beside the label" : "",
             ignored.empty() ? "" : ", once the ignored columns and row numbers are left out");
    }
    return choice;
}

ColumnRoles::ColumnRoles(const TableReader& table, const DataRequest& request, Schema& schema)
{
    RoleChooser(table, request).Choose(*this, schema);
}

} // namespace ns3::sew
