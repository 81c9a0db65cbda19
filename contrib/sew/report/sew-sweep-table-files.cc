// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-sweep-table-files.h"

#include "sew-sweep-tables.h"

#include "ns3/sew-atomic-file.h"

#include <algorithm>

namespace ns3::sew
{

namespace
{

const OutputFolder::Names TABLE_NAMES{"runs.csv", "summary.csv", "failures.csv"};

std::string
MakeTable(const SweepResults& results, const std::string& name)
{
    return (name == TABLE_NAMES[0]   ? MakeRunTable(results)
            : name == TABLE_NAMES[1] ? MakeSummaryTable(results)
                                     : MakeFailureTable(results))
        .ToCsv();
}

/// Whether a table without a checksum is the one that the store gives.
std::optional<bool>
CompareWithStore(SweepStore& store, const std::filesystem::path& folder, const std::string& name)
{
    const auto finished = std::count(TABLE_NAMES.begin(), TABLE_NAMES.end(), name) > 0
                              ? SweepResults::FindFinished(store)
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

SweepTableFiles::SweepTableFiles(const std::filesystem::path& folder,
                                 const Grid& grid,
                                 SweepStore& store)
    : m_folder(folder, [folder, &store](const std::string& name) {
          return CompareWithStore(store, folder, name);
      })
{
    const auto addArguments = [this](const std::vector<std::string>& arguments) {
        for (const std::string& argument : arguments)
        {
            m_folder.AddInput(ValueOfArgument(argument));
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
SweepTableFiles::Write(const SweepResults& results)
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

} // namespace ns3::sew
