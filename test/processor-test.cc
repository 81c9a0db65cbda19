// SPDX-License-Identifier: GPL-2.0-or-later

#include "support.h"

#include <numeric>

namespace ns3::sew
{

using testing::ElementsAre;
using Processors = Fixture;

namespace
{
/// When each of these jobs is done, in ms, if all arrive at once. Refused and expired ones are left
/// out.
std::vector<double>
DoneTimes(const Ptr<Processor>& processor, const std::vector<Job>& jobs)
{
    std::vector<double> times;
    processor->SetClient(nullptr, [&times](const Job&, const Time& now, bool done) {
        if (done)
        {
            times.push_back(static_cast<double>(now.GetMicroSeconds()) / 1e3);
        }
    });
    for (const Job& job : jobs)
    {
        processor->Submit(job, Time());
    }
    Simulator::Run();
    Simulator::Destroy();
    return times;
}

void
AddTimeInSystem(std::vector<double>* times, const Job& job, bool /* done */)
{
    times->push_back(Ms(job.finish - job.arrival));
}

double
MeanTimeInSystem(uint32_t workers)
{
    const auto processor = CreateObjectWithAttributes<Processor>("BackgroundLoad",
                                                                 DoubleValue(0.8),
                                                                 "Workers",
                                                                 UintegerValue(workers));
    processor->AssignStreams(1);
    std::vector<double> times;
    processor->TraceConnectWithoutContext("Job", MakeBoundCallback(&AddTimeInSystem, &times));
    processor->Initialize();
    Simulator::Stop(Seconds(4000));
    Simulator::Run();
    Simulator::Destroy();
    return std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
}
} // namespace

TEST_F(Processors, JobsQueueForWorkers)
{
    const Job job{0, 0, MilliSeconds(6)};
    EXPECT_THAT(DoneTimes(CreateObject<Processor>(), {job, job}), ElementsAre(6, 12));
    EXPECT_THAT(DoneTimes(CreateObjectWithAttributes<Processor>("Workers", UintegerValue(2)),
                          {job, job, job}),
                ElementsAre(6, 6, 12));
    EXPECT_THAT(DoneTimes(CreateObjectWithAttributes<Processor>("MaxQueue",
                                                                UintegerValue(1),
                                                                "Speed",
                                                                DoubleValue(2)),
                          {job, job, job}),
                ElementsAre(3, 6));
}

TEST_F(Processors, AnExpiredJobGivesUpItsWorker)
{
    EXPECT_THAT(DoneTimes(CreateObject<Processor>(),
                          {{0, 0, MilliSeconds(6), MilliSeconds(2)},
                           {0, 1, MilliSeconds(6), MilliSeconds(1)},
                           {0, 2, MilliSeconds(6)}}),
                ElementsAre(8));
}

TEST_F(Processors, PoissonLoadMatchesQueueingTheory)
{
    EXPECT_NEAR(MeanTimeInSystem(1), 6 / (1 - 0.8), 1.2);       // M/M/1
    EXPECT_NEAR(MeanTimeInSystem(2), 6 / (1 - 0.8 * 0.8), 0.6); // M/M/2
}

} // namespace ns3::sew
