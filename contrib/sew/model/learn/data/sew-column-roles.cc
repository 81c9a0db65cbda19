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
FindColumns(const TableReader& table, const std::string& list, const std::string& setting)
{
    std::set<size_t> columns;
    for (const std::string& label : SplitList(list, ','))
    {
        columns.insert(table.FindColumn(label, setting));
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
        (counts && HasWordAmong(name, "id index idx row no nr unnamed")))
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

bool
IsWord(const std::string& cell)
{
    return KindOf(cell) != CellKind::NUMBER;
}

/// Why a column of training data is neither numbers nor dates, though it looks meant as such; or
/// null.
const char*
FindFlaw(const ColumnSample& sample, bool classify)
{
    if (HoldsUnits(sample))
    {
        return "has signs or units in its cells that plain numbers lack";
    }
    if (sample.kind != CellKind::CLOCK && sample.CountDistinct() > 4 &&
        LooksLikeClock(sample.cells[0]))
    {
        return "has times in no known form, unlike 2024-05-03 10:16:30";
    }
    return classify && sample.kind == CellKind::NUMBER && sample.CountDistinct() <= 20 &&
                   std::count_if(sample.cells.begin(), sample.cells.end(), IsWord) > 1
               ? "has words among its numbers that are no mark for a missing value"
               : nullptr;
}

/// Works ColumnRoles out, and collects what it would have to guess.
class RoleChooser
{
  public:
    RoleChooser(const TableReader& table, const DataRequest& request)
        : m_table(table),
          m_request(request),
          m_categorical(FindColumns(table, request.categorical, m_request.NameOf("categorical"))),
          m_kept(FindColumns(table, request.keep, m_request.NameOf("keep")))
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
                : std::optional(m_table.FindColumn(m_request.label, m_request.NameOf("label")));
        const ColumnChoice choice = model != nullptr && !model->names.empty() && !header.empty()
                                        ? ChooseByName(m_table, *model, label)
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
        // All doubts get one answer, as a setting can be given only once.
        std::string answer;
        for (const auto& [setting, list] : m_answers)
        {
            answer += (answer.empty() ? "" : " or ") + m_request.NameOf(setting) + '=' + list;
        }
        for (const auto& [doubt, columns] : m_doubts)
        {
            const auto& cells = m_table.GetSample(columns[0]).cells;
            const auto word = std::find_if(cells.begin(), cells.end(), IsWord);
            m_questions.Ask(Concat(columns.size() > 1 ? "each of the columns " : "column ",
                                   m_table.ListLabels(columns) + ' ' + doubt,
                                   word == cells.end() ? "" : " (see " + Quote(*word) + ')'),
                            answer);
        }
        m_questions.Raise(m_table.GetPath());
    }

  private:
    /// Notes a question about a column, which ignoring it answers, and perhaps another setting.
    void Doubt(size_t column, const std::string& doubt, const std::string& other)
    {
        if (m_doubts[doubt].size() == 30)
        {
            return;
        }
        m_doubts[doubt].push_back(column);
        for (const auto& [setting, given] : {std::pair("ignore", m_request.ignore),
                                             std::pair("keep", m_request.keep),
                                             std::pair("categorical", m_request.categorical)})
        {
            if (IsAmong(setting, "ignore " + other))
            {
                std::string& list = m_answers.try_emplace(setting, given).first->second;
                list += (list.empty() ? "" : ",") + m_table.GetSettingLabel(column);
            }
        }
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
        const auto columns = m_table.FindColumns([&](size_t column) {
            return column >= roles.firstColumn &&
                   !(column == last && unnamed(last) && m_table.GetSample(last).blank);
        });
        auto ignored = FindColumns(m_table, m_request.ignore, m_request.NameOf("ignore"));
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
            Doubt(first, "could number the rows", "keep");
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
            Doubt(column, "could number the rows", "keep");
        }
        return verdict == Identifier::YES;
    }

    ColumnRoles::Feature DescribeFeature(size_t column, size_t feature)
    {
        const ColumnSample& sample = m_table.GetSample(column);
        const Schema* model = m_request.schema;
        ColumnRoles::Feature result{column,
                                    sample.kind == CellKind::QUANTITY ? CellKind::TEXT
                                                                      : sample.kind,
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
        else if (const char* flaw = FindFlaw(sample, m_request.classify))
        {
            Doubt(column, flaw, m_request.classify ? "categorical" : "");
        }
        else if (result.kind == CellKind::TEXT && !m_request.classify)
        {
            Doubt(column,
                  "has text, which clustering takes only as its " + m_request.NameOf("label"),
                  "");
        }
        result.order = ParseDateOrder(m_request.dates, m_request.NameOf("dates"));
        if (result.kind == CellKind::CLOCK && m_request.dates.empty())
        {
            const std::string usual =
                model != nullptr && model->dates.at(feature) != Schema::NO_DATE
                    ? model->dates.at(feature)
                    : "";
            result.order = ChooseDateOrder(m_table,
                                           {column},
                                           {false, ParseDateOrder(usual, "the model")},
                                           m_request.NameOf("dates"),
                                           m_questions);
        }
        return result;
    }

    const TableReader& m_table;
    const DataRequest& m_request;
    std::set<size_t> m_categorical;
    std::set<size_t> m_kept;
    std::map<std::string, std::vector<size_t>> m_doubts; ///< with their columns
    std::map<std::string, std::string> m_answers;        ///< settings, with their lists of columns
    Questions m_questions;
};

} // namespace

ColumnRoles::ColumnRoles(const TableReader& table, const DataRequest& request, Schema& schema)
{
    RoleChooser(table, request).Choose(*this, schema);
}

} // namespace ns3::sew
