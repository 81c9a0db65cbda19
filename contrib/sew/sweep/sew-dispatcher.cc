// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-dispatcher.h"

#include "sew-job-loop.h"

#include "ns3/sew-error.h"
#include "ns3/sew-sweep-report.h"

#include <dlfcn.h>
#include <numeric>

namespace ns3::sew
{

namespace
{

std::pair<int, std::string>
Receive(Ranks& cluster)
{
    auto message = cluster.Poll();
    for (; !message; message = cluster.Poll())
    {
        PauseBetweenPolls();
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

/// The ranks but the first, each of which runs one job at a time.
class OtherRanks : public JobOverflow
{
  public:
    OtherRanks(Ranks& cluster, const Dispatcher::Make& make, const Dispatcher::Take& take)
        : m_cluster(cluster),
          m_make(make),
          m_take(take),
          m_idle(cluster.GetSize() - 1)
    {
        std::iota(m_idle.begin(), m_idle.end(), 1);
    }

    bool HasRoom() const override
    {
        return !m_idle.empty();
    }

    void Start(size_t job) override
    {
        m_cluster.Send(m_idle.back(), Pack(m_make(job)));
        m_idle.pop_back();
    }

    bool TakeResult() override
    {
        const auto message = m_cluster.Poll();
        if (message)
        {
            m_idle.push_back(message->first);
            m_take(nlohmann::json::from_cbor(message->second).get<JobResult>());
        }
        return message.has_value();
    }

  private:
    Ranks& m_cluster;
    const Dispatcher::Make& m_make;
    const Dispatcher::Take& m_take;
    std::vector<int> m_idle;
};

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
Dispatcher::Serve(BuiltInProgram builtIn, Ranks& cluster)
{
    Children children;
    for (std::string order; !(order = Receive(cluster).second).empty();)
    {
        const SweepJob job = nlohmann::json::from_cbor(order);
        JobResult result;
        try
        {
            children.Start(job.id, job.ToTask(builtIn));
            std::optional<Ending> ending;
            while (!(ending = children.Poll()))
            {
                if (cluster.Poll()) // the only order that a busy rank gets is to stop
                {
                    cluster.Send(0, "");
                    return;
                }
                PauseBetweenPolls();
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

Dispatcher::Dispatcher(BuiltInProgram builtIn, Ranks* cluster)
    : m_builtIn(builtIn),
      m_cluster(cluster)
{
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
Dispatcher::Run(const std::string& label, size_t count, const Make& make, const Take& take)
{
    std::map<size_t, SweepJob> running; // here
    const auto others =
        m_cluster == nullptr ? nullptr : std::make_unique<OtherRanks>(*m_cluster, make, take);
    RunJobs(
        {label, count, m_jobs},
        [&](size_t job) { return (running[job] = make(job)).ToTask(m_builtIn); },
        [&](const Ending& ending) {
            take(JobResult::From(running.extract(ending.id).mapped(), ending));
        },
        others.get());
}

} // namespace ns3::sew
