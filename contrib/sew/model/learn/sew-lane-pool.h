// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace ns3::sew
{

/**
 * Threads that help the caller through a loop. The caller never waits for a thread that has not
 * begun, so a busy host costs little. OpenMP's barriers wait for all, and made two trainings side
 * by side four times slower.
 */
class LanePool
{
  public:
    /// The process's pool of this size, which lasts for as long as someone holds it.
    static std::shared_ptr<LanePool> Share(size_t threads);

    /// The caller is one of the threads.
    explicit LanePool(size_t threads);
    ~LanePool();
    LanePool(const LanePool&) = delete;
    LanePool& operator=(const LanePool&) = delete;

    /// Calls the task, which must not throw, once for each lane. A caller that finds the pool
    /// busy does its lanes alone.
    void Run(size_t lanes, const std::function<void(size_t)>& task);

  private:
    void Help();
    void WakeAll();
    void Await(const std::function<bool()>& ready);

    const std::function<void(size_t)>* m_task = nullptr;
    std::atomic<size_t> m_unclaimed = 0;
    std::atomic<size_t> m_unfinished = 0;
    std::atomic<bool> m_busy = false;
    std::atomic<bool> m_closing = false;
    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::vector<std::thread> m_helpers;
};

} // namespace ns3::sew
