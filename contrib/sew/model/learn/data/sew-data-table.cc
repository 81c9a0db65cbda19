// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-data-table.h"

#include "ns3/sew-error.h"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <regex>
#include <set>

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
} // namespace

TableReader
OpenDataTable(const std::string& path, const DataRequest& request)
{
    TableReader table(OpenText(path), request.header);
    const auto known = request.schema == nullptr || request.header
                           ? std::nullopt
                           : KnowsHeader(table, *request.schema);
    auto again = known ? table.Reopen(known) : std::nullopt;
    if (!again && (known || table.MayStartWithNames()))
    {
        const std::string setting = request.NameOf("header");
        Fail(path,
             ": the first row could be names or data; give ",
             setting + "=true or " + setting + "=false");
    }
    return std::move(again ? *again : table);
}

} // namespace ns3::sew
