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
    using Make = std::function<SweepJob(size_t)>;
    using Take = std::function<void(const JobResult&)>;

    /// The cluster if mpirun has started this process, and otherwise null.
    static std::unique_ptr<Ranks> JoinRanks();

    /// The life of every rank but the first.
    static void Serve(BuiltInProgram builtIn, Ranks& cluster);

    explicit Dispatcher(BuiltInProgram builtIn, Ranks* cluster = nullptr);
    /// Releases the other ranks.
    ~Dispatcher();
    Dispatcher(const Dispatcher&) = delete;
    Dispatcher& operator=(const Dispatcher&) = delete;

    /// How many jobs run here at once.
    void SetJobs(size_t jobs);

    size_t GetRanks() const;

    /// Runs jobs 0 to count - 1, and passes on each result as it comes. With as many jobs as ranks,
    /// each rank gets one. `label` is that of the progress line, or empty for none.
    void Run(const std::string& label, size_t count, const Make& make, const Take& take);

  private:
    BuiltInProgram m_builtIn;
    Ranks* m_cluster;
    size_t m_jobs = 1;
};

} // namespace ns3::sew
