// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-ranks.h"
#include "sew-sweep-job.h"

namespace ns3::sew
{

/// Runs a sweep's jobs in child processes: several here, or one on each rank under mpirun.
class Dispatcher
{
  public:
    /// The cluster if mpirun has started this process, and otherwise null.
    static std::unique_ptr<Ranks> JoinRanks();

    /// The life of every rank but the first.
    static void Serve(Ranks& cluster);

    explicit Dispatcher(Ranks* cluster = nullptr);
    /// Releases the other ranks.
    ~Dispatcher();
    Dispatcher(const Dispatcher&) = delete;
    Dispatcher& operator=(const Dispatcher&) = delete;

    /// How many jobs run here at once.
    void SetJobs(size_t jobs);

    size_t GetRanks() const;

    /// Runs jobs 0 to count - 1, and passes on each result as it comes. With as many jobs as ranks,
    /// each rank gets one.
    void Run(size_t count,
             const std::function<SweepJob(size_t)>& make,
             const std::function<void(JobResult&)>& take);

  private:
    JobResult Wait();

    Ranks* m_cluster;
    size_t m_jobs = 1;
    Children m_children;
    std::map<uint64_t, SweepJob> m_running; ///< here
    std::vector<int> m_idleRanks;
};

} // namespace ns3::sew
