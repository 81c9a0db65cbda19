// SPDX-License-Identifier: GPL-2.0-or-later

#include "support.h"

#include <rapidcheck.h>

namespace ns3::sew
{

using testing::ElementsAre;

namespace
{
/// Links on one channel, with a log of all their transfers.
class FluidBench
{
  public:
    FluidBench(const std::vector<double>& mbps, size_t count)
    {
        auto trace = std::make_shared<RateTrace>();
        for (const double rate : mbps)
        {
            trace->rates.push_back(rate * 1e6);
        }
        source->SetTrace(trace);
        const auto channel = Create<FluidChannel>(source);
        while (links.size() < count)
        {
            links.push_back(CreateObject<FluidLink>());
            links.back()->SetChannel(channel);
            links.back()->SetSender(nullptr, [this](const Transfer& transfer) {
                ended.push_back(transfer);
            });
            links.back()->SetReceiver(
                [this](const Message&, const Time& now) { arrivals.push_back(now.GetSeconds()); });
        }
    }

    void SendAt(double seconds, size_t link, uint32_t bytes, const Time& expiry = Time::Max())
    {
        Simulator::Schedule(Seconds(seconds),
                            &Link::Send,
                            links[link],
                            Message{Message::TENSOR, bytes, link, expiry});
    }

    Ptr<RateSource> source = CreateObject<RateSource>();
    std::vector<Ptr<FluidLink>> links;
    std::vector<Transfer> ended;
    std::vector<double> arrivals;
};
} // namespace

using FluidLinks = Fixture;

TEST_F(FluidLinks, ATransferPausesInAnOutage)
{
    FluidBench bench({100, 0, 0, 100}, 1);
    bench.SendAt(0.5, 0, 12'500'000); // 100 Mbit: half before the outage and half after
    Simulator::Run();
    EXPECT_THAT(bench.arrivals, ElementsAre(3.5));
}

TEST_F(FluidLinks, ATransferWaitsForATraceThatStartsAtZero)
{
    FluidBench bench({0, 0, 8}, 1);
    bench.SendAt(0, 0, 250'000);
    Simulator::Run();
    EXPECT_THAT(bench.arrivals, ElementsAre(2.25));
}

TEST_F(FluidLinks, AnExpiredTransferStopsAndFreesTheLink)
{
    FluidBench bench({8}, 1);
    bench.SendAt(0, 0, 5'000'000, Seconds(2));
    bench.SendAt(0, 0, 5'000'000, Seconds(1));
    bench.SendAt(0, 0, 500'000);
    Simulator::Run();
    ASSERT_EQ(bench.ended.size(), 3);
    EXPECT_EQ(bench.ended[0].bytesSent, 2'000'000);
    EXPECT_EQ(bench.ended[1].bytesSent, 0);
    EXPECT_THAT(bench.arrivals, ElementsAre(2.5));
}

TEST_F(FluidLinks, TransfersShareTheRateEqually)
{
    FluidBench bench({8}, 2);
    bench.SendAt(0, 0, 3'000'000); // alone for 1 s, at half rate for 2 s, then alone again
    bench.SendAt(1, 1, 1'000'000);
    Simulator::Run();
    EXPECT_THAT(bench.arrivals, ElementsAre(3, 4));
}

TEST_F(FluidLinks, DelayDoesNotHoldTheLink)
{
    FluidBench bench({8}, 1);
    bench.links[0]->SetAttribute("Delay", TimeValue(Seconds(10)));
    for (int i = 0; i < 5; ++i)
    {
        bench.SendAt(0, 0, 1'000'000);
    }
    Simulator::Run();
    EXPECT_THAT(bench.arrivals, ElementsAre(11, 12, 13, 14)); // the fifth found the backlog full
}

TEST_F(FluidLinks, ArrivalsMatchATimeSteppedModel)
{
    EXPECT_TRUE(rc::check([] {
        auto mbps =
            *rc::gen::container<std::vector<double>>(3, rc::gen::element(0.0, 8.0, 20.0, 64.0));
        mbps.push_back(16);
        const auto startMs = *rc::gen::container<std::vector<int>>(4, rc::gen::inRange(0, 3000));
        const auto bytes = *rc::gen::container<std::vector<int>>(4, rc::gen::inRange(1, 3'000'000));
        FluidBench bench(mbps, 4);
        std::vector<double> bits;
        for (size_t i = 0; i < 4; ++i)
        {
            bench.SendAt(startMs[i] / 1e3, i, bytes[i]);
            bits.push_back(8.0 * bytes[i]);
        }
        Simulator::Run();
        Simulator::Destroy();

        std::vector<double> expected;
        for (int ms = 0; expected.size() < 4; ++ms)
        {
            for (double used = 0; used < 1e-3 && mbps[ms / 1000 % 4] > 0;)
            {
                std::vector<double*> active;
                double least = INFINITY;
                for (size_t i = 0; i < 4; ++i)
                {
                    if (startMs[i] <= ms && bits[i] > 1e-3)
                    {
                        active.push_back(&bits[i]);
                        least = std::min(least, bits[i]);
                    }
                }
                const double share = 1e6 * mbps[ms / 1000 % 4] /
                                     static_cast<double>(std::max<size_t>(1, active.size()));
                const double span = std::min(1e-3 - used + 1e-15, least / share);
                used += span;
                for (double* left : active)
                {
                    if ((*left -= span * share) <= 1e-3)
                    {
                        expected.push_back(ms / 1e3 + used);
                    }
                }
            }
        }
        RC_ASSERT(bench.arrivals.size() == expected.size());
        for (size_t i = 0; i < 4; ++i)
        {
            RC_ASSERT(std::abs(bench.arrivals[i] - expected[i]) < 1e-6);
        }
    }));
}

TEST_F(FluidLinks, ThePapersReplayRotatesReversesAndAddsNoise)
{
    const std::vector<double> mbps{1, 2, 4, 8, 16};
    const FluidBench bench(mbps, 0);
    bench.source->SetAttribute("Replay", StringValue("perturb"));
    RateSource::Cursor cursor;
    std::map<std::pair<int, int>, int> passes; // by first row and direction
    double widest = 0;
    for (int pass = 0; pass <= 2000; ++pass)
    {
        std::vector<int> rows;
        for (size_t i = 0; i < mbps.size(); ++i)
        {
            bench.source->Advance(cursor);
            rows.push_back(static_cast<int>(std::lround(std::log2(cursor.rate / 1e6))));
            widest = std::max(widest, std::abs(cursor.rate / 1e6 / mbps.at(rows[i]) - 1));
            ASSERT_TRUE(pass > 0 || cursor.rate == 1e6 * mbps[i]);
            ASSERT_TRUE(i < 2 || (rows[i] - rows[i - 1] + 5) % 5 == (rows[1] - rows[0] + 5) % 5);
        }
        ++passes[{rows[0], (rows[1] - rows[0] + 5) % 5}];
    }
    EXPECT_NEAR(widest, 0.0995, 0.0005);
    EXPECT_EQ(passes.size(), 10);
    for (const auto& [kind, count] : passes)
    {
        EXPECT_NEAR(count, 200, 55);
    }
}

} // namespace ns3::sew
