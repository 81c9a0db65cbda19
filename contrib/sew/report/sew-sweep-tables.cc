// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-sweep-tables.h"

#include "ns3/sew-atomic-file.h"

namespace ns3::sew
{

namespace
{

const OutputFolder::Names TABLE_NAMES{"runs.csv", "summary.csv", "failures.csv"};

std::string
MakeTable(const SweepResults& results, const std::string& name)
{
    return (name == TABLE_NAMES[0]   ? results.GetRunTable()
            : name == TABLE_NAMES[1] ? results.GetSummaryTable()
                                     : results.GetFailureTable())
        .ToCsv();
}

/// Whether a table without a checksum is the one that the store gives.
std::optional<bool>
CompareWithStore(SweepStore& store, const std::filesystem::path& folder, const std::string& name)
{
    const auto finished = std::count(TABLE_NAMES.begin(), TABLE_NAMES.end(), name) > 0
                              ? FindFinished(store)
                              : std::nullopt;
    if (!finished)
    {
        return std::nullopt;
    }
    if (ReadFile(folder / name) == MakeTable(*finished, name))
    {
        return true;
    }
    // Failed runs may have been tried again since the tables were written.
    return exists(folder / TABLE_NAMES[2]) ? std::nullopt : std::optional(false);
}

} // namespace

SweepTables::SweepTables(const std::filesystem::path& folder, const Grid& grid, SweepStore& store)
    : m_folder(folder, [folder, &store](const std::string& name) {
          return CompareWithStore(store, folder, name);
      })
{
    const auto addArguments = [this](const std::vector<std::string>& arguments) {
        for (const std::string& argument : arguments)
        {
            m_folder.AddInput(argument.substr(argument.find('=') + 1));
        }
    };
    addArguments(grid.common);
    for (const Axis& axis : grid.axes)
    {
        for (const std::string& value : axis.values)
        {
            m_folder.AddInput(value);
        }
    }
    m_folder.Claim(TABLE_NAMES);
}

void
SweepTables::Write(const SweepResults& results)
{
    const OutputFolder::Names names(TABLE_NAMES.begin(),
                                    TABLE_NAMES.end() - (results.GetFailures().empty() ? 1 : 0));
    for (const std::string& name : names)
    {
        WriteFile(m_folder.Stage() / name, MakeTable(results, name));
    }
    for (const std::string& input : results.ListInputs())
    {
        m_folder.AddInput(input);
    }
    m_folder.Commit(names, "sweep", {"sweep-figures", "sweep"});
}

std::optional<SweepResults>
FindFinished(SweepStore& store)
{
    const auto sweep = store.GetFinished();
    if (sweep.is_null())
    {
        return std::nullopt;
    }
    Grid grid{{}, sweep.at("common"), sweep.at("runs"), sweep.at("first_run")};
    for (const auto& axis : sweep.at("axes"))
    {
        grid.axes.push_back({axis.at("name"), axis.at("values")});
    }
    return SweepResults(store, grid, sweep.at("origins"));
}

} // namespace ns3::sew
