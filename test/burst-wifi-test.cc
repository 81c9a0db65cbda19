// SPDX-License-Identifier: GPL-2.0-or-later

#include "burst-support.h"

#include "ns3/constant-velocity-mobility-model.h"
#include "ns3/propagation-loss-model.h"

#include <numeric>

namespace ns3::sew
{

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using BurstWifi = Fixture;

namespace
{
void
SilenceBeacons()
{
    Config::SetDefault("ns3::ApWifiMac::BeaconInterval", TimeValue(MicroSeconds(1024UL * 65'535)));
}

void
SetRtsThreshold(uint32_t bytes)
{
    Config::SetDefault("ns3::WifiRemoteStationManager::RtsCtsThreshold", UintegerValue(bytes));
}

/// Mbit/s of IP packets, from saturated stations at these places on the x axis to one at the
/// origin.
double
Saturate(BurstWifiHelper& helper, const std::vector<double>& places)
{
    const Courier courier;
    const auto channel = helper.GetChannel();
    const Ptr<Node> accessPoint = NodeAt(0);
    for (const double x : places)
    {
        channel->AddTraffic({{NodeAt(x), accessPoint}}, channel->GetPeakRate());
    }
    channel->GetTrafficBytes();
    courier.Run(0.5);
    const uint64_t before = channel->GetTrafficBytes();
    courier.Run(5);
    return 8e-6 * static_cast<double>(channel->GetTrafficBytes() - before) / 5;
}

/// Bianchi (2000), with 802.11's seven tries. Times are in us, and the result in Mbit/s.
double
Bianchi(int stations, double bits, double success, double collision)
{
    double tau = 0.1; // that a station sends in a slot
    for (int round = 0; round < 2000; ++round)
    {
        const double p = 1 - std::pow(1 - tau, stations - 1);
        double tries = 0;
        double slots = 0;
        for (int stage = 0; stage < 7; ++stage)
        {
            tries += std::pow(p, stage);
            slots += std::pow(p, stage) * ((16 << stage) + 1) / 2;
        }
        tau = 0.9 * tau + 0.1 * tries / slots;
    }
    const double idle = std::pow(1 - tau, stations);
    const double one = stations * tau * std::pow(1 - tau, stations - 1);
    return one * bits / (idle * 9 + one * success + (1 - idle - one) * collision);
}
} // namespace

TEST_F(BurstWifi, ALoneTensorTakesWhatTheStandardGives)
{
    // 829 segments are 166 A-MSDUs and 1,268,329 bytes. HE MCS 11 puts 32,666 bits in a symbol of
    // 13.6 us, so they take 311 and a preamble of 52 us. RTS, CTS and two SIFS take 88 us, and the
    // next slot is up to 9 us away. 802.11be on 320 MHz has 78,400 bits, and 4 us more of preamble.
    SilenceBeacons();
    SetRtsThreshold(65'535);
    for (const auto& [standard, width, us] :
         {std::tuple("80211ax", 160, 311 * 13.6 + 52), std::tuple("80211be", 320, 130 * 13.6 + 56)})
    {
        Courier courier;
        BurstWifiHelper helper;
        helper.SetChannelAttribute("Standard", StringValue(standard));
        helper.SetChannelAttribute("Width", UintegerValue(width));
        courier.SendAt(0.01, helper.Install(NodeAt(1), NodeAt(0)).up, 1'200'000);
        EXPECT_THAT(courier.Run(1), ElementsAre(DoubleNear((us + 88 + 4.5) / 1e3, 0.0046)));
    }
}

TEST_F(BurstWifi, SaturationAgreesWithBianchi)
{
    // On 20 MHz with one stream, a symbol holds 1,950 bits. One packet is 1,556 bytes and takes 7,
    // and 50 packets are 76,520 bytes and take 314. Control frames take 28 us, and a block
    // acknowledgment 40. After a collision, the others wait one AIFS of 43 us.
    for (const int stations : {1, 2, 5, 10, 20, 40})
    {
        for (const bool aggregates : {false, true})
        {
            SetRtsThreshold(65'535);
            BurstWifiHelper helper;
            helper.SetChannelAttribute("Width", UintegerValue(20));
            helper.SetChannelAttribute("Streams", UintegerValue(1));
            helper.SetChannelAttribute("Mcs", IntegerValue(11));
            helper.SetChannelAttribute("MaxPackets", UintegerValue(aggregates ? 50 : 1));
            const double data = 44 + 13.6 * (aggregates ? 314 : 7);
            const double right =
                aggregates ? Bianchi(stations, 50 * 12'000, 88 + data + 16 + 40 + 43, 28 + 43)
                           : Bianchi(stations, 12'000, data + 16 + 28 + 43, data + 43);
            const double own = Saturate(helper, std::vector<double>(stations, 1));
            RecordProperty(Concat(stations, aggregates ? "_aggregates" : "_single"),
                           ToText(own / right));
            EXPECT_NEAR(own / right, 1, 0.03)
                << stations << " stations, aggregates: " << aggregates;
        }
    }
}

TEST_F(BurstWifi, HiddenStationsCollideUnlessACtsSilencesThem)
{
    const auto share = [](uint32_t rtsThreshold) {
        SetRtsThreshold(rtsThreshold);
        BurstWifiHelper helper;
        helper.SetChannelAttribute("MaxPackets", UintegerValue(5));
        helper.SetChannelAttribute("Mcs", IntegerValue(0));
        return Saturate(helper, {-30, 30}) / Saturate(helper, {30, 30});
    };
    EXPECT_LT(share(4'000'000), 0.9);
    EXPECT_GT(share(1000), 0.93);
}

TEST_F(BurstWifi, NetworksShareTheAirOnlyWithinHearing)
{
    SilenceBeacons();
    for (const auto& [apart, second] : {std::pair(3.0, 2.0), std::pair(2000.0, 1.0)})
    {
        Courier courier;
        BurstWifiHelper helper;
        courier.SendAt(0.01, helper.Install(NodeAt(1), NodeAt(0)).up, 1'200'000);
        courier.SendAt(0.0101, helper.Install(NodeAt(1, apart), NodeAt(0, apart)).up, 1'200'000);
        const auto times = courier.Run(1);
        ASSERT_EQ(times.size(), 2);
        EXPECT_NEAR(times[1] / times[0], second, 0.08);
    }
}

TEST_F(BurstWifi, FollowsTheScriptsLossAndMobility)
{
    // At -69.7 dBm, as at 20 m, the packet level takes MCS 4. That carries 864.7 Mbit/s, of which
    // headers take 5.4%.
    SilenceBeacons();
    {
        Courier courier;
        BurstWifiHelper helper;
        helper.SetPropagationLossModel(
            CreateObjectWithAttributes<FixedRssLossModel>("Rss", DoubleValue(-69.7)));
        courier.SendAt(0.01, helper.Install(NodeAt(500), NodeAt(0)).up, 500'000);
        EXPECT_THAT(courier.Run(1), ElementsAre(DoubleNear(4000 / 864.7 / 0.946 + 0.1, 0.08)));
    }
    Courier courier;
    BurstWifiHelper helper;
    const Ptr<Node> glasses = NodeAt(1);
    const Hop hop = helper.Install(glasses, NodeAt(0));
    const auto walker = glasses->GetObject<ConstantVelocityMobilityModel>();
    Simulator::Schedule(Seconds(1), [walker] { walker->SetVelocity({10, 0, 0}); });
    courier.SendAt(0.5, hop.up, 100'000);
    courier.SendAt(7, hop.up, 100'000, Seconds(8)); // at 61 m
    Simulator::Schedule(Seconds(9), [walker] { walker->SetPosition({1, 0, 1.5}); });
    courier.SendAt(10, hop.up, 100'000);
    EXPECT_THAT(courier.Run(20), ElementsAre(testing::Lt(0.6), 1000, testing::Lt(10)));
    EXPECT_EQ(courier.ended.at(1).bytesSent, 0);
}

TEST_F(BurstWifi, ASmallWindowNeedsATurnForEachOfItsRounds)
{
    // 28,960 bytes are 20 segments, which take 161 us and a block acknowledgment 56. Ten of TCP's
    // acknowledgments take 66 and 44. Both wait 43 us and, since both count their slots at once,
    // between one and two backoffs of 67.5 us.
    SilenceBeacons();
    Courier courier;
    BurstWifiHelper helper;
    helper.SetLinkAttribute("BufferSize", UintegerValue(28'960));
    courier.SendAt(0.01, helper.Install(NodeAt(1), NodeAt(0)).up, 200 * 28'960 - 13);
    EXPECT_THAT(courier.Run(1), ElementsAre(DoubleNear(0.2 * (413 + 1.5 * 67.5), 0.2 * 34)));
}

TEST_F(BurstWifi, AnOverloadWithTimeOutsDoesNotEndAllService)
{
    // The packet level completes 53 and 113 frames.
    const std::string run = "--wifi=80211ax --links=burst --wifiDistance=50m --controller=fixed:2 "
                            "--timeout=150ms --tensorScale=";
    EXPECT_NEAR(Simulate(run + "0.8 --duration=10s").Get("completed"), 53, 20);
    EXPECT_NEAR(Simulate(run + "0.7 --duration=15s").Get("completed"), 113, 40);
}

TEST_F(BurstWifi, AgreesWithThePacketLevelThroughTheCommand)
{
    const Exit done = Shell("sew compare --wifi=80211ax --wifiDistance=20m --users=3 --runs=2 "
                            "--tensorScale=0.2 --duration=2s --warmup=1s --out=out");
    ASSERT_EQ(done.status, 0) << done.err;
    std::istringstream table(ReadFile("out/levels.csv"));
    std::map<std::string, std::pair<double, double>> rows;
    std::string line;
    for (std::getline(table, line); std::getline(table, line);)
    {
        std::replace(line.begin(), line.end(), ',', ' ');
        rows[Words(line)[0]] = {std::stod(Words(line)[1]), std::stod(Words(line)[2])};
    }
    EXPECT_EQ(rows["frames"], std::pair(120.0, 120.0));
    EXPECT_NEAR(rows["wifi_ms_mean"].second / rows["wifi_ms_mean"].first, 1, 0.05);
    EXPECT_GT(rows["wifi_ms_mean"].first, 1920 / 864.7); // at MCS 4
    EXPECT_GT(std::filesystem::file_size("out/wifi-levels.png"), 5000);
    EXPECT_THAT(Shell("sew compare --wifi=1Gbps").err, HasSubstr("needs --wifi=80211ax"));
}

TEST_F(BurstWifi, RefusesWhatItDoesNotModel)
{
    for (const auto& [arguments, cause] : std::map<std::string, std::string>{
             {"--wifiLink=burst", "needs --wifi=80211ax"},
             {"--links=burst", "for burst a radio"},
             {"--wifi=80211ax --wifiLink=fluid", "packet or burst"},
             {"--wifi=80211ax --links=burst --wifiWidth=320MHz", "needs 80211be"},
             {"--wifi=80211ax --links=burst --users=1001", "limit"},
             {"--wifi=80211ax --links=burst --ns3::TcpSocket::SegmentSize=500", "does not model"},
             {"--wifi=80211ax --links=burst --ns3::WifiMac::BE_MaxAmpduSize=0", "does not model"},
             {"--wifi=80211ax --links=burst --ns3::sew::BurstWifiChannel::Width=40", "--wifiWidth"},
             {"--wifi=80211ax --links=burst --controller=oracle", "oracle"}})
    {
        const Exit done = Shell("sew run --duration=1s " + arguments);
        EXPECT_EQ(done.status, 2) << arguments;
        EXPECT_THAT(done.err, HasSubstr(cause));
    }
    BurstWifiHelper helper;
    EXPECT_THAT(ErrorOf([&] { helper.Install(CreateObject<Node>(), NodeAt(0)); }),
                HasSubstr("needs a MobilityModel"));
    EXPECT_THAT(ErrorOf([&] { helper.SetChannelAttribute("Width", UintegerValue(40)); }),
                HasSubstr("before"));
    Simulator::Destroy();
}

TEST_F(BurstWifi, ReachesAsFarAsNs3sDefaultsSay)
{
    const std::string run = "--wifi=80211ax --links=burst --controller=fixed:2 --tensorScale=0.01 "
                            "--duration=1s --wifiWidth=20MHz --wifiDistance=";
    EXPECT_EQ(Simulate(run + "51m").Get("violations"),
              0); // 16 - 46.7 - 30 log d is -82 dBm at 51.5
    EXPECT_EQ(Simulate(run + "52m").Get("wifi_never_up"), 1);
    EXPECT_EQ(Simulate(run + "100m --ns3::WifiPhy::TxPowerStart=25 --ns3::WifiPhy::TxPowerEnd=25")
                  .Get("violations"),
              0);
}

} // namespace ns3::sew
