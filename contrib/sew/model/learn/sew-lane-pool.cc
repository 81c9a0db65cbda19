// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-lane-pool.h"

#include <map>

namespace ns3::sew
{

std::shared_ptr<LanePool>
LanePool::Share(size_t threads)
{
    static std::mutex mutex;
    static std::map<size_t, std::weak_ptr<LanePool>> pools;
    const std::lock_guard lock(mutex);
    auto pool = pools[threads].lock();
    if (!pool)
    {
        pools[threads] = pool = std::make_shared<LanePool>(threads);
    }
    return pool;
}

LanePool::LanePool(size_t threads)
{
    while (m_helpers.size() + 1 < threads)
    {
        m_helpers.emplace_back([this] {
            while (!m_closing)
            {
                Help();
                Await([this] { return m_closing || m_unclaimed > 0; });
            }
        });
    }
}

LanePool::~LanePool()
{
    m_closing = true;
    WakeAll();
    for (std::thread& helper : m_helpers)
    {
        helper.join();
    }
}

void
LanePool::Run(size_t lanes, const std::function<void(size_t)>& task)
{
    if (m_busy.exchange(true))
    {
        for (size_t lane = 0; lane < lanes; ++lane)
        {
            task(lane);
        }
        return;
    }
    m_task = &task;
    m_unfinished = lanes;
    m_unclaimed = lanes;
    WakeAll();
    Help();
    Await([this] { return m_unfinished == 0; });
    m_busy = false;
}

void
LanePool::Help()
{
    for (size_t left = m_unclaimed; left > 0;)
    {
        if (m_unclaimed.compare_exchange_weak(left, left - 1))
        {
            (*m_task)(left - 1);
            if (--m_unfinished == 0)
            {
                WakeAll();
            }
            left = m_unclaimed;
        }
    }
}

void
LanePool::WakeAll()
{
    const std::lock_guard lock(m_mutex);
    m_changed.notify_all();
}

void
LanePool::Await(const std::function<bool()>& ready)
{
    // Iterations follow each other faster than a sleeping thread wakes.
    for (int spin = 0; spin < 1000 && !ready(); ++spin)
    {
        std::this_thread::yield();
    }
    if (!ready())
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, ready);
    }
}

} // namespace ns3::sew
