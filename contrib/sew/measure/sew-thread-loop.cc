// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-thread-loop.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <map>
#include <vector>

namespace ns3::sew
{

void
RunOnThreads(size_t threads,
             size_t count,
             Progress&& progress,
             const std::function<void(size_t)>& work)
{
    std::mutex mutex;
    std::atomic<size_t> next = 0;
    double done = 0;
    std::map<size_t, std::exception_ptr> failures;
    const auto loop = [&] {
        for (size_t index = next++; index < count; index = next++)
        {
            try
            {
                work(index);
                const std::lock_guard lock(mutex);
                progress.Update(++done / static_cast<double>(count));
            }
            catch (const std::exception&)
            {
                next = count;
                const std::lock_guard lock(mutex);
                failures[index] = std::current_exception();
            }
        }
    };
    {
        std::vector<std::future<void>> running(std::min<size_t>(threads, count));
        std::generate(running.begin(), running.end(), [&loop] {
            return std::async(std::launch::async, loop);
        });
    }
    if (!failures.empty())
    {
        std::rethrow_exception(failures.begin()->second);
    }
}

} // namespace ns3::sew
