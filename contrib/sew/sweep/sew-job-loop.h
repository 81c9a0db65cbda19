// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-process.h"

namespace ns3::sew
{

/// Jobs that are numbered from 0.
struct JobBatch
{
    std::string label; ///< of the progress line; empty for none
    size_t count = 0;
    size_t atOnce = 1; ///< child processes
};

/// Other machines, which take jobs while this one is full, and pass on the results themselves.
class JobOverflow
{
  public:
    virtual ~JobOverflow() = default;
    virtual bool HasRoom() const = 0;
    virtual void Start(size_t job) = 0;
    /// Passes on one result if one is waiting, and returns whether it was.
    virtual bool TakeResult() = 0;
};

/// Runs each job in a child process, and gives its Ending, whose id is the job's number, to `take`
/// as it comes. An Error from `make` or `take` kills the children that are left, so by default the
/// first failure ends all.
void RunJobs(const JobBatch& batch,
             const std::function<ChildTask(size_t)>& make,
             const std::function<void(const Ending&)>& take = &Ending::RefuseFailure,
             JobOverflow* overflow = nullptr);

/// The pause between two polls. MPI's own waiting spins, and would take a core from a run.
void PauseBetweenPolls();

} // namespace ns3::sew
