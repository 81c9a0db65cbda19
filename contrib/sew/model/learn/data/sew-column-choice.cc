// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-column-choice.h"

#include "ns3/sew-error.h"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>

namespace ns3::sew
{

namespace
{
/// Those of `columns` that the model's training left out, if the file has as many beside its label.
std::set<size_t>
IgnoreAsTrained(std::vector<size_t> columns, std::optional<size_t> label, const Schema& model)
{
    const size_t others = model.features + model.ignored.size();
    size_t place = model.labelColumn.value_or(others); // of the label in the training file
    for (const size_t gone : model.ignored)
    {
        place += gone <= place ? 1 : 0;
    }
    if (!label && model.labelColumn && columns.size() == others + 1)
    {
        label = columns[place];
    }
    columns.erase(std::remove(columns.begin(), columns.end(), label), columns.end());
    std::set<size_t> ignored;
    for (size_t i = 0; columns.size() == others && i < model.ignored.size(); ++i)
    {
        ignored.insert(columns[model.ignored[i] - (model.ignored[i] > place ? 1 : 0)]);
    }
    return ignored;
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
    const std::string ignore = request.NameOf("ignore");
    if (label && ignored.count(*label) > 0)
    {
        Fail(ignore, " names the label's column");
    }
    if (model != nullptr && ignored.empty())
    {
        ignored = IgnoreAsTrained(columns, label, *model);
        if (!label && model->labelColumn && !ignored.empty() &&
            columns.size() == model->features + 1)
        {
            Fail(path + " has one column more than the model takes; name it in ",
                 request.NameOf("label") + " or in " + ignore);
        }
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
        Fail(Concat(path, " has ", kept.size(), " columns, and the model takes ", model->features),
             ", or one more with the label",
             kept.size() > model->features ? "; leave others out with " + ignore : "");
    }
    if (!label &&
        (model != nullptr ? kept.size() > model->features : request.classify && !kept.empty()))
    {
        choice.label =
            model != nullptr && model->labelColumn ? kept[*model->labelColumn] : kept.back();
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

ColumnChoice
ChooseByName(const TableReader& table, const Schema& model, std::optional<size_t> label)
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

} // namespace ns3::sew
