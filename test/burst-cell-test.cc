// SPDX-License-Identifier: GPL-2.0-or-later

#include "burst-support.h"

#include "ns3/propagation-loss-model.h"

#include <rapidcheck.h>

namespace ns3::sew
{

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using BurstCell = Fixture;

namespace
{
/// 66 blocks of 11 subcarriers at 8 x 948 / 1024 bits, less checksums and headers.
constexpr double TOP_BYTES_A_SYMBOL = 66 * 11 * 7.40625 / 8 * (1 - 24.0 / 8448) * 1448 / 1503.5;

BurstNrHelper
MakeCell()
{
    BurstNrHelper helper;
    helper.SetGnb(NodeAt(0, 0, 10));
    return helper;
}
} // namespace

TEST_F(BurstCell, ATransferWaitsForItsGrantAndThenTakesItsSlots)
{
    // DL,F,UL,UL,UL in slots of 125 us. Data in slot 0 is asked for in slot 3. A grant made in slot
    // 4 goes out in 6 for slot 8, whose report gives one in 15 for slot 17. From there, each five
    // slots have 51 symbols. A slot's 13th ends at 116 us, and decoding takes 100.
    Courier courier;
    BurstNrHelper helper = MakeCell();
    const Hop hop = helper.Install(NodeAt(20), CreateObject<Node>());
    courier.SendAt(1e-5, hop.up, std::lround(12 * TOP_BYTES_A_SYMBOL));
    courier.SendAt(0.1 + 1e-5, hop.up, std::lround((100 * 51 + 12) * TOP_BYTES_A_SYMBOL));
    // After 2 ms in the core it is at the gNB in slot 16, and the next slot for it is 20: one
    // symbol of control and two of data.
    courier.SendAt(0.5 + 1e-5, hop.down, 1000);
    EXPECT_THAT(courier.Run(1),
                ElementsAre(DoubleNear(17 * 0.125 + 0.206, 1e-3),
                            DoubleNear(517 * 0.125 + 0.206, 1e-3),
                            DoubleNear((20 + 3 / 14.0) * 0.125 + 0.09, 1e-3)));
}

TEST_F(BurstCell, PhonesShareSymbolsAndNotBytes)
{
    Courier courier;
    BurstNrHelper helper = MakeCell();
    const Ptr<Node> server = CreateObject<Node>();
    const Hop near = helper.Install(NodeAt(20), server);
    const Hop far = helper.Install(NodeAt(600), server);
    courier.SendAt(0, near.up, 3'000'000);
    courier.SendAt(1, far.up, 3'000'000);
    courier.SendAt(2, near.up, 3'000'000);
    courier.SendAt(2, far.up, 3'000'000);
    const auto times = courier.Run(3);
    ASSERT_EQ(times.size(), 4);
    EXPECT_GT(times[1], 2 * times[0]);
    EXPECT_NEAR(times[2], 2 * times[0] - 2.3, 0.7); // the wait for a grant comes once
    EXPECT_NEAR(times[3], times[0] + times[1] - 2.3, 1.2);
}

TEST_F(BurstCell, ASmallWindowGoesOnceInARoundTrip)
{
    Courier courier;
    BurstNrHelper helper = MakeCell();
    helper.SetDelay(MilliSeconds(50));
    helper.SetLinkAttribute("BufferSize", UintegerValue(100'000));
    courier.SendAt(0, helper.Install(NodeAt(20), CreateObject<Node>()).up, 1'050'000);
    EXPECT_THAT(courier.Run(3), ElementsAre(DoubleNear(10 * 103 + 3, 10)));
}

TEST_F(BurstCell, FollowsTheScriptsLossThroughAnOutage)
{
    Courier courier;
    BurstNrHelper helper = MakeCell();
    const auto loss = CreateObject<MatrixPropagationLossModel>();
    loss->SetDefaultLoss(80);
    helper.SetPropagationLossModel(loss);
    const Hop hop = helper.Install(NodeAt(5000), CreateObject<Node>());
    Simulator::Schedule(Seconds(0.95), [loss] { loss->SetDefaultLoss(170); });
    Simulator::Schedule(Seconds(2.95), [loss] { loss->SetDefaultLoss(80); });
    courier.SendAt(0.5, hop.up, 100'000);
    courier.SendAt(1.5, hop.up, 100'000, Seconds(2));
    courier.SendAt(2.5, hop.up, 100'000);
    // The last waits for the return at 3 s, for TCP's timeout, and for slow start.
    EXPECT_THAT(courier.Run(5), ElementsAre(DoubleNear(4.3, 0.5), 500, DoubleNear(650, 150)));
    EXPECT_EQ(courier.ended.at(1).bytesSent, 0);
}

TEST_F(BurstCell, ALinkIsQuickAgainSoonAfterALongOutage)
{
    // Sight returns at 5 s. 5G-LENA then takes 9 to 11 ms for these frames.
    Trial trial(
        "--cell=nr --links=burst --wifi=10Gbps --cellDistance=100m --cellSight=random "
        "--cellSightPeriod=3s --controller=fixed:3 --tensorScale=0.1 --duration=7s --RngRun=10");
    trial.Finish();
    for (const Frame& frame : trial.frames)
    {
        if (frame.id < 70)
        {
            EXPECT_NE(frame.outcome, Frame::COMPLETED);
        }
        else if (frame.id >= 110 && frame.id < 135)
        {
            EXPECT_NEAR(Ms(frame.stages[Frame::CELL]), 10, 2);
        }
    }
}

TEST_F(BurstCell, APhoneOutOfRangeIsReported)
{
    EXPECT_EQ(
        Simulate("--cell=nr --links=burst --controller=fixed:3 --cellDistance=5km --duration=1s"
                 " --wifi=10Gbps --cellSight=blocked")
            .Get("cell_never_up"),
        1);
}

TEST_F(BurstCell, SightComesAndGoesByThe3gppOdds)
{
    // TR 38.901 gives UMi a line of sight at 100 m with 18/100 + exp(-100/36) x 82/100 = 0.231.
    // Without one, nothing arrives on this carrier.
    const Summary summary =
        Simulate("--cell=nr --links=burst --wifi=100Gbps --controller=fixed:3 --tensorScale=0.01 "
                 "--cellBand=70GHz --cellBandwidth=400MHz --cellDistance=100m --cellSight=random "
                 "--cellSightPeriod=10s --fps=1 --duration=40000s");
    EXPECT_NEAR(summary.Get("completed") / 40'000, 0.231, 0.02);
}

TEST_F(BurstCell, APhonesDistanceAndWalkHoldBesideAWifiRadio)
{
    WriteFile("wearers.csv", "cellDistance,cellWalk\n20m,\n600m,\n600m,20m/s\n");
    Trial trial("--wearers=wearers.csv --wifi=80211ax --cell=nr --links=burst --fps=1 "
                "--controller=fixed:3 --duration=120s");
    trial.Finish();
    std::array<std::set<double>, 3> times;
    for (const Frame& frame : trial.frames)
    {
        if (frame.outcome == Frame::COMPLETED)
        {
            times.at(frame.user).insert(Ms(frame.stages[Frame::CELL]));
            EXPECT_LT(Ms(frame.stages[Frame::WIFI]), 15); // the glasses go along
        }
    }
    EXPECT_LT(*times[0].begin(), 31);
    EXPECT_GT(*times[1].begin(), 55);
    EXPECT_LT(*times[2].begin(), 31);
    EXPECT_GT(*times[2].rbegin(), 55);
}

TEST_F(BurstCell, RefusesWhatItDoesNotModel)
{
    for (const auto& [arguments, cause] : std::map<std::string, std::string>{
             {"--cellPattern=F", "needs a DL or an S slot"},
             {"--cellPattern=DL", "both directions"},
             {"--cellWalk=50m/s", "40m/s"},
             {"--cellWalk=1m/s --cellDistance=10m", "at least 11m"},
             {"--cellSightPeriod=1s", "--cellSight=random"},
             {"--cellBand=200GHz", "100GHz"},
             {"--ns3::ThreeGppPropagationLossModel::ShadowingEnabled=1", "does not model"}})
    {
        const Exit done = Shell("sew run --cell=nr --links=burst --duration=1s " + arguments);
        EXPECT_EQ(done.status, 2) << arguments;
        EXPECT_THAT(done.err, HasSubstr(cause));
    }
    EXPECT_THAT(Shell("sew run --cell=nr").err, HasSubstr("--cellLink=burst"));
    EXPECT_THAT(ErrorOf([] { BurstNrHelper().Install(NodeAt(0), NodeAt(1)); }),
                HasSubstr("SetGnb"));
    BurstNrHelper helper = MakeCell();
    helper.SetPropagationLossModel(CreateObject<FriisPropagationLossModel>()); // at 5.15 GHz
    EXPECT_THAT(ErrorOf([&] { helper.Install(NodeAt(20), NodeAt(0)); }), HasSubstr("Frequency"));
    Simulator::Destroy();
}

TEST_F(BurstCell, NoMessageArrivesSoonerIfTheRadiosAreWatched)
{
    // A radio catches up only when a message may have arrived. If that bound were ever late, a run
    // that looks all the time would see other frames.
    EXPECT_TRUE(rc::check([] {
        const int users = *rc::gen::inRange(1, 9);
        const std::string arguments = Concat(
            "--wifi=80211ax --cell=nr --links=burst --controller=fixed:3 --duration=0.25s --users=",
            users,
            " --tensorScale=",
            *rc::gen::element(0.001, 0.02, 0.1, 0.6),
            " --wifiDistance=",
            *rc::gen::inRange(1, 50),
            "m --cellDistance=",
            *rc::gen::inRange(10, 900),
            "m --wifiNeighbours=",
            *rc::gen::element(0, 3),
            " --timeout=",
            *rc::gen::element(60, 1000),
            "ms --fps=",
            *rc::gen::element(30, 200),
            " --phone=true --RngRun=",
            *rc::gen::inRange(1, 1000));
        const auto run = [&arguments](bool watched) {
            Trial trial(arguments);
            Alarm look([&](const Time& now) {
                for (const HopSet* set : {&trial.GetWifi(), &trial.GetCell()})
                {
                    set->hops[0].up->GetCrowd()->GetObject<BurstMedium>()->CatchUp(now);
                }
                look.Set(now, now + MicroSeconds(17));
            });
            look.Set(Time(), watched ? Seconds(1) : Seconds(100));
            trial.Finish();
            std::vector<int64_t> ages;
            for (const Frame& frame : trial.frames)
            {
                ages.push_back(frame.age.GetTimeStep());
            }
            return ages;
        };
        RC_LOG(arguments);
        RC_ASSERT(run(true) == run(false));
    }));
}

} // namespace ns3::sew
