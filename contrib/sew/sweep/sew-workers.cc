// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-workers.h"

#include "sew-process.h"
#include "sew-progress.h"

#include "ns3/sew-error.h"

#include <iostream>
#include <nlohmann/json.hpp>

namespace ns3::sew
{

void
RunInWorkers(const std::string& label,
             size_t count,
             size_t workers,
             const std::function<Series(size_t)>& job,
             const std::function<void(size_t, Series)>& take)
{
    Progress progress(label);
    Children children;
    for (size_t started = 0, done = 0; done < count;)
    {
        if (started < count && children.GetCount() < workers)
        {
            children.Start(started, [&] { nlohmann::json::to_cbor(job(started), std::cout); });
            ++started;
            continue;
        }
        const Ending ending = children.Wait();
        if (!ending.failure.empty())
        {
            Fail(ending.GetCause());
        }
        if (take)
        {
            take(ending.id, nlohmann::json::from_cbor(ending.out).get<Series>());
        }
        progress.Update(static_cast<double>(++done) / static_cast<double>(count));
    }
}

} // namespace ns3::sew
