// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "report/sew-statistics.h"
#include "sew-grid.h"
#include "sew-sweep-store.h"

#include "ns3/sew-table.h"

#include <set>

namespace ns3::sew
{

/// The stored runs of a grid, and the tables that they give.
class SweepResults
{
  public:
    struct Failure
    {
        std::string cause;
        std::string errors;
    };

    /// Takes the grid's runs that have one of these origins.
    SweepResults(SweepStore& store, Grid grid, const std::set<int64_t>& origins);

    const Grid& GetGrid() const
    {
        return m_grid;
    }

    /// The runs without a result, each as its point times the runs a point, plus its place there.
    std::vector<size_t> ListMissing() const;

    /// Of those, the ones that have been tried.
    const std::map<size_t, Failure>& GetFailures() const
    {
        return m_failures;
    }

    /// How many of the missing runs have a result from another origin.
    size_t CountOutdated() const;

    /// The origins of the runs that were taken.
    const std::map<int64_t, nlohmann::json>& GetOrigins() const
    {
        return m_origins;
    }

    /// The files that those runs read.
    std::set<std::string> ListInputs() const;

    /// The names of the numbers.
    const std::vector<std::string>& GetKeys() const
    {
        return m_keys;
    }

    /// An unknown name is an Error.
    size_t FindKey(const std::string& name) const;

    /// Over the point's runs that succeeded. It is undefined if the number is in any of them.
    Estimate GetEstimate(size_t point, size_t key) const;

    /// What a reader should know: that a hop never came up, or that the seed or an axis changed
    /// nothing.
    std::vector<std::string> ListRemarks() const;

    Table GetRunTable() const;
    /// With these of the numbers, or else with all.
    Table GetSummaryTable(std::vector<size_t> keys = {}) const;
    Table GetFailureTable() const;

  private:
    std::vector<std::string> ListDeadHops() const;
    Table StartTable(const std::vector<std::string>& columns) const;
    std::vector<Table::Cell>& StartRow(Table& table, size_t point) const;
    void AddPlainAxes(Table& table, const std::vector<size_t>& points) const;
    double GetNumber(size_t run, size_t key) const;
    bool AreSame(size_t run, size_t other) const;

    Grid m_grid;
    std::vector<std::string> m_keys;
    std::map<int64_t, nlohmann::json> m_origins;
    std::vector<std::vector<double>> m_numbers; ///< for each run, by key; empty if it is missing
    std::map<size_t, Failure> m_failures;
    std::set<size_t> m_outdated;
};

} // namespace ns3::sew
