// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-dispatcher.h"
#include "sew-file-watch.h"
#include "sew-sweep-results.h"

namespace ns3::sew
{

/// Runs what a store lacks of a grid.
class Sweep
{
  public:
    struct Request
    {
        Grid grid;
        std::string program{};              ///< empty for `sew run`
        double seconds = 0;                 ///< the time limit of a run, or 0
        std::vector<std::string> metrics{}; ///< one that is misspelt stops it at the first result
    };

    /// Checks the arguments with the program, so that a mistake is an Error before any run.
    Sweep(Request request, SweepStore& store, Dispatcher& dispatcher);

    /// Only those of this build and of the input files as they are now.
    const SweepResults& GetResults() const
    {
        return *m_results;
    }

    /// The job for one of the missing runs.
    SweepJob MakeJob(size_t run) const;

    /// Returns whether anything was missing.
    bool Run(const std::string& label);

  private:
    void Identify();
    void Check(const std::vector<size_t>& missing);
    SweepJob MakeCheck(size_t point, uint64_t id) const;
    std::vector<std::string> ListNamedFiles(size_t point);
    void Store(const JobResult& result);
    void PassOnNotes(const std::string& errors);
    void Load();

    Request m_request;
    SweepStore& m_store;
    Dispatcher& m_dispatcher;
    FileWatch m_files;
    JobResult m_first; ///< of the check of the first point
    std::optional<SweepResults> m_results;
    std::set<std::string> m_notes;
};

} // namespace ns3::sew
