// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-dispatcher.h"

#include "ns3/sew-error.h"
#include "ns3/sew-sweep-report.h"

#include <dlfcn.h>
#include <numeric>
#include <thread>

namespace ns3::sew
{

namespace
{

/// MPI's own waiting spins, and would take a core from a run.
void
Nap()
{
    std::this_thread::sleep_for(std::chrono::microseconds(500));
}

std::pair<int, std::string>
Receive(Ranks& cluster)
{
    auto message = cluster.Poll();
    for (; !message; message = cluster.Poll())
    {
        Nap();
    }
    return *message;
}

std::string
Pack(const nlohmann::json& message)
{
    std::string bytes;
    nlohmann::json::to_cbor(message, bytes);
    return bytes;
}

} // namespace

std::unique_ptr<Ranks>
Dispatcher::JoinRanks()
{
    if (std::getenv("OMPI_COMM_WORLD_SIZE") == nullptr && std::getenv("PMIX_RANK") == nullptr &&
        std::getenv("PMI_RANK") == nullptr)
    {
        return nullptr;
    }
    sweep::ListOwnFiles(); // before MPI's libraries join them
    void* library = dlopen(BesideProgram("sew-mpi.so").c_str(), RTLD_NOW | RTLD_GLOBAL);
    if (library == nullptr)
    {
        Fail("this build cannot use MPI; install libboost-mpi-dev, and build again (",
             dlerror(),
             ")");
    }
    return std::unique_ptr<Ranks>(
        reinterpret_cast<Ranks::Factory>(dlsym(library, "SewJoinRanks"))());
}

void
Dispatcher::Serve(Ranks& cluster)
{
    Children children;
    for (std::string order; !(order = Receive(cluster).second).empty();)
    {
        const SweepJob job = nlohmann::json::from_cbor(order);
        JobResult result;
        try
        {
            job.Start(children);
            std::optional<Ending> ending;
            while (!(ending = children.Poll()))
            {
                if (cluster.Poll()) // the only order that a busy rank gets is to stop
                {
                    cluster.Send(0, "");
                    return;
                }
                Nap();
            }
            result = JobResult::From(job, *ending);
        }
        catch (const Error& error)
        {
            result.id = job.id;
            result.failure = Concat("rank ", cluster.GetRank(), ": ", error.what());
        }
        cluster.Send(0, Pack(result));
    }
    cluster.Send(0, "");
}

Dispatcher::Dispatcher(Ranks* cluster)
    : m_cluster(cluster),
      m_idleRanks(GetRanks() - 1)
{
    std::iota(m_idleRanks.begin(), m_idleRanks.end(), 1);
}

Dispatcher::~Dispatcher()
{
    for (size_t rank = 1; rank < GetRanks(); ++rank)
    {
        m_cluster->Send(static_cast<int>(rank), "");
    }
    for (size_t left = GetRanks() - 1; left > 0;) // a rank may be held up in sending a last result
    {
        left -= Receive(*m_cluster).second.empty() ? 1 : 0;
    }
}

void
Dispatcher::SetJobs(size_t jobs)
{
    m_jobs = jobs;
}

size_t
Dispatcher::GetRanks() const
{
    return m_cluster == nullptr ? 1 : m_cluster->GetSize();
}

void
Dispatcher::Run(size_t count,
                const std::function<SweepJob(size_t)>& make,
                const std::function<void(JobResult&)>& take)
{
    for (size_t started = 0, done = 0; done < count;)
    {
        if (started == count || (m_running.size() == m_jobs && m_idleRanks.empty()))
        {
            JobResult result = Wait();
            take(result);
            ++done;
        }
        else if (SweepJob job = make(started++); m_running.size() < m_jobs)
        {
            job.Start(m_children);
            m_running.emplace(job.id, std::move(job));
        }
        else
        {
            m_cluster->Send(m_idleRanks.back(), Pack(job));
            m_idleRanks.pop_back();
        }
    }
}

JobResult
Dispatcher::Wait()
{
    for (;; Nap())
    {
        if (const auto ending = m_cluster == nullptr ? m_children.Wait() : m_children.Poll())
        {
            return JobResult::From(m_running.extract(ending->id).mapped(), *ending);
        }
        if (const auto message = m_cluster->Poll())
        {
            m_idleRanks.push_back(message->first);
            return nlohmann::json::from_cbor(message->second);
        }
    }
}

} // namespace ns3::sew
