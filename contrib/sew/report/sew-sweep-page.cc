// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-sweep-page.h"

#include "sew-sweep-remarks.h"
#include "sew-sweep-tables.h"

#include "ns3/sew-error.h"

#include <algorithm>

namespace ns3::sew
{

namespace
{

constexpr size_t MOST_PAGE_ROWS = 200;

void
ShowTable(Report& report, const std::string& caption, Table table)
{
    const bool cut = table.rows.size() > MOST_PAGE_ROWS;
    table.rows.resize(std::min(table.rows.size(), MOST_PAGE_ROWS));
    report.ShowTable(caption +
                         (cut ? Concat(" These are its first ", MOST_PAGE_ROWS, " rows.") : ""),
                     table);
}

Table
ListSources(const SweepResults& results)
{
    std::set<std::string> lines;
    Table table{{"file"}};
    for (const auto& [id, origin] : results.GetOrigins())
    {
        for (const auto& [path, checksum] : origin.at("inputs").items())
        {
            if (const std::string line = Concat(path, ' ', checksum.get<std::string>());
                lines.insert(line).second)
            {
                table.rows.push_back({line});
            }
        }
    }
    for (const std::string& line :
         SplitList(results.GetOrigins().begin()->second.at("build"), '\n'))
    {
        table.rows.push_back({line});
    }
    table.rows.pop_back(); // after the last line's end
    return table;
}

} // namespace

std::filesystem::path
WriteSweepPage(const SweepResults& results,
               const std::string& command,
               const PlotChoice& choice,
               const std::filesystem::path& folder,
               size_t jobs)
{
    const Grid& grid = results.GetGrid();
    std::vector<std::string> names;
    for (const Axis& axis : grid.axes)
    {
        names.push_back(axis.name);
    }
    Report report(names.empty() ? "sew: replications" : "sew: a sweep of " + ListOf(names),
                  folder,
                  "sweep-figures");
    for (const std::string& input : results.ListInputs())
    {
        report.GetFolder().AddInput(input);
    }
    report.AddParagraph(command);
    report.AddParagraph(Concat(grid.CountPoints(),
                               " points, each with RngRun ",
                               grid.firstRun,
                               " to ",
                               grid.firstRun + grid.runs - 1,
                               "."));
    for (const std::string& remark : ListRemarks(results))
    {
        report.AddParagraph("Note that " + remark + '.');
    }
    if (!results.GetFailures().empty())
    {
        ShowTable(report,
                  Concat(results.GetFailures().size(),
                         " runs failed, and are in no mean (failures.csv)."),
                  MakeFailureTable(results));
    }
    choice.AddFigures(report, results);
    ShowTable(report,
              "Means, with half of each 95% Student-t interval. summary.csv has all the numbers.",
              MakeSummaryTable(results, choice.FindKeys(results)));
    ShowTable(report,
              "The inputs, program and libraries that made these results.",
              ListSources(results));
    return report.Commit(jobs);
}

} // namespace ns3::sew
