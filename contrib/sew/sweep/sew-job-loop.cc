// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-job-loop.h"

#include "sew-progress.h"

#include <thread>

namespace ns3::sew
{

namespace
{

void
TakeNextResult(Children& children,
               const std::function<void(const Ending&)>& take,
               JobOverflow* overflow)
{
    if (overflow == nullptr)
    {
        take(children.Wait());
        return;
    }
    for (;; PauseBetweenPolls())
    {
        if (const auto ending = children.Poll())
        {
            take(*ending);
            return;
        }
        if (overflow->TakeResult())
        {
            return;
        }
    }
}

} // namespace

void
RunJobs(const JobBatch& batch,
        const std::function<ChildTask(size_t)>& make,
        const std::function<void(const Ending&)>& take,
        JobOverflow* overflow)
{
    Progress progress(batch.label);
    Children children;
    for (size_t started = 0, done = 0; done < batch.count;)
    {
        if (started < batch.count && children.GetCount() < batch.atOnce)
        {
            children.Start(started, make(started));
            ++started;
        }
        else if (started < batch.count && overflow != nullptr && overflow->HasRoom())
        {
            overflow->Start(started++);
        }
        else
        {
            TakeNextResult(children, take, overflow);
            ++done;
            if (!batch.label.empty())
            {
                progress.Update(static_cast<double>(done) / static_cast<double>(batch.count));
            }
        }
    }
}

void
PauseBetweenPolls()
{
    std::this_thread::sleep_for(std::chrono::microseconds(500));
}

} // namespace ns3::sew
