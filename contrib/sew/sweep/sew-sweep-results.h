// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-grid.h"
#include "sew-sweep-store.h"

#include <set>

namespace ns3::sew
{

/// The stored runs of a grid. A run is known by its point times the runs a point, plus its place
/// there.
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

    /// With those that have no result.
    size_t CountRuns() const
    {
        return m_numbers.size();
    }

    bool HasResult(size_t run) const
    {
        return !m_numbers[run].empty();
    }

    /// The runs without a result.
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

    /// NaN if the run lacks it.
    double GetNumber(size_t run, size_t key) const;

    /// That number in each of the point's runs that have a result.
    std::vector<double> ListNumbers(size_t point, size_t key) const;

    /// Whether both runs have a result, with the same numbers.
    bool AreSame(size_t run, size_t other) const;

    /// What the store keeps of a sweep that has finished.
    nlohmann::json Describe(const std::string& command) const;

    /// The results of the last sweep that finished in the store, if one has.
    static std::optional<SweepResults> FindFinished(SweepStore& store);

  private:
    /// Returns each run's origin, or 0. Its numbers are left in the order of that origin's keys.
    std::vector<int64_t> ReadRuns(SweepStore& store, const std::set<int64_t>& origins);
    void UniteKeys(const SweepStore& store, const std::vector<int64_t>& originOf);

    Grid m_grid;
    std::vector<std::string> m_keys;
    std::map<int64_t, nlohmann::json> m_origins;
    std::vector<std::vector<double>> m_numbers; ///< for each run, by key; empty if it is missing
    std::map<size_t, Failure> m_failures;
    std::set<size_t> m_outdated;
};

} // namespace ns3::sew
