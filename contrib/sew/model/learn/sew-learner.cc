// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-learner.h"

#include "ns3/sew-learner-registry.h"

#include <nlohmann/json.hpp>

namespace ns3::sew
{

namespace
{
/// What a learner may take of the host's memory while it pretends to swap.
constexpr uint64_t SWAP_BYTES = uint64_t{8} << 30;

/// Unwinds a learner from the end of a step.
struct Interruption
{
};

TrainingSettings
HostSettings(TrainingSettings settings)
{
    if (settings.swap)
    {
        settings.memory = SWAP_BYTES;
        settings.threads = 1; // the order of accesses matters
    }
    return settings;
}
} // namespace

LearningContext::LearningContext(const DataSet& dataSet, const TrainingSettings& trainingSettings)
    : data(dataSet),
      settings(HostSettings(trainingSettings)),
      pool(LanePool::Share(std::min<size_t>(settings.threads, MAX_LANES))),
      ledger(settings.memory, settings.NameOf("memory")),
      random(settings.seed)
{
    if (settings.swap)
    {
        pages.emplace(trainingSettings.memory);
    }
}

void
LearningContext::Expect(const Work& total, const Work& step)
{
    expected = {work + total, step};
}

bool
LearningContext::PaceNextStep() const
{
    if (!expected)
    {
        return true;
    }
    RemainingWork remaining{RemainingWork::CHEAPEST_THAT_FITS, 1, expected->second};
    remaining.hoped = expected->first - work;
    return Pace(remaining) > 0;
}

void
LearningContext::ForLanes(size_t lanes, const std::function<void(size_t, Work&)>& task)
{
    struct alignas(128) Outcome // apart, or the threads would fight over cache lines
    {
        Work work;
        std::exception_ptr error;
    };

    std::array<Outcome, MAX_LANES> outcomes;
    pool->Run(lanes, [&](size_t lane) {
        try
        {
            task(lane, outcomes[lane].work);
        }
        catch (...)
        {
            outcomes[lane].error = std::current_exception();
        }
    });
    for (size_t lane = 0; lane < lanes; ++lane)
    {
        if (outcomes[lane].error)
        {
            std::rethrow_exception(outcomes[lane].error);
        }
        work += outcomes[lane].work;
    }
}

void
LearningContext::ForBlocks(size_t lanes,
                           size_t blockRows,
                           const std::function<void(size_t, uint64_t, size_t, Work&)>& task)
{
    const uint64_t round = uint64_t{lanes} * blockRows;
    for (uint64_t done = 0; done < data.GetRows(); done += 16 * round)
    {
        const uint64_t end = std::min(data.GetRows(), done + 16 * round);
        ForLanes(lanes, [&](size_t lane, Work& laneWork) {
            for (uint64_t first = done + lane * blockRows; first < end; first += round)
            {
                task(lane, first, std::min<uint64_t>(blockRows, end - first), laneWork);
            }
        });
        EndStep();
    }
}

void
Learner::FitMemory()
{
    const uint64_t texts = data.GetSchema().GetBytes();
    const auto fits = [&](uint64_t bytes) { return bytes > texts && Plan(bytes - texts); };
    if (fits(settings.memory))
    {
        m_schemaClaim = {};
        m_schemaClaim = {ledger, texts};
        return;
    }
    PrepareRefusal();
    uint64_t low = settings.memory / 1024; // in KiB
    uint64_t high = uint64_t{1} << 40;
    while (low + 1 < high)
    {
        const uint64_t middle = (low + high) / 2;
        (fits(1024 * middle) ? high : low) = middle;
    }
    // A method that can swap is one that holds all rows.
    const LearnerMethod& usual = settings.GetFamily().methods.front();
    const std::string advice =
        settings.GetMethod().Supports(LearnerMethod::SWAP) && !usual.Supports(LearnerMethod::SWAP)
            ? Concat("; ", settings.NameOf("method"), '=', usual.name, " needs less")
            : "";
    if (settings.swap)
    {
        Fail(settings.method,
             " on ",
             data.GetName(),
             " would take more than the limit of ",
             SWAP_BYTES >> 30,
             " GiB of the host's memory",
             advice);
    }
    Fail(settings.NameOf("memory"),
         " is too small for ",
         settings.method,
         " on ",
         data.GetName(),
         ": the least that would do is ",
         high,
         "KiB",
         advice);
}

void
Learner::Run(const std::function<bool()>& afterStep)
{
    stepEnded = [&] {
        const bool stopping = afterStep();
        if ((!PaceNextStep() || stopping) && HasModel())
        {
            throw Interruption();
        }
    };
    try
    {
        Train();
    }
    catch (const Interruption&)
    {
        facts["stopped_early"] = 1;
    }
}

nlohmann::json
Learner::DescribeModel() const
{
    nlohmann::json document{{"format", "sew-model"},
                            {"version", settings.GetFamily().modelVersion},
                            {"family", settings.family},
                            {"method", settings.method},
                            {"seed", settings.seed},
                            {"rows", data.GetRows()}};
    data.GetSchema().Save(document);
    return document;
}

std::string
Learner::Dump(const nlohmann::json& document)
{
    try
    {
        return document.dump() + '\n';
    }
    catch (const nlohmann::json::type_error&)
    {
        Fail("the data has text that is not UTF-8; save it as CSV (UTF-8)");
    }
}

} // namespace ns3::sew
