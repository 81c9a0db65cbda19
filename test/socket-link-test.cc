// SPDX-License-Identifier: GPL-2.0-or-later

#include "support.h"

#include "ns3/error-model.h"
#include "ns3/flow-monitor-helper.h"
#include "ns3/ipv4-address-helper.h"
#include "ns3/ipv4-global-routing-helper.h"
#include "ns3/point-to-point-helper.h"

#include <numeric>

namespace ns3::sew
{

using testing::HasSubstr;
using SocketLinks = Fixture;

namespace
{
/// A point-to-point link that a script might install, with a hop on it.
Hop
Wire(const Ptr<Node>& near,
     const Ptr<Node>& far,
     const std::string& rate,
     const Time& delay,
     double loss = 0)
{
    NeedInternet(near, 100);
    NeedInternet(far, 200);
    PointToPointHelper wire;
    wire.SetDeviceAttribute("DataRate", StringValue(rate));
    wire.SetChannelAttribute("Delay", TimeValue(delay));
    const auto devices = wire.Install(near, far);
    for (uint32_t end = 0; end < 2; ++end)
    {
        const auto errors =
            CreateObjectWithAttributes<RateErrorModel>("ErrorRate",
                                                       DoubleValue(loss),
                                                       "ErrorUnit",
                                                       StringValue("ERROR_UNIT_PACKET"));
        errors->AssignStreams(2 * near->GetId() + end);
        devices.Get(end)->SetAttribute("ReceiveErrorModel", PointerValue(errors));
    }
    const auto interfaces =
        Ipv4AddressHelper(Concat("10.1.", near->GetId(), ".0").c_str(), "255.255.255.0")
            .Assign(devices);
    return ConnectHop(near, interfaces.GetAddress(0), far, interfaces.GetAddress(1));
}

struct Leg
{
    std::string rate;
    Time delay;
};

/// Two wires with a router between them.
Hop
Route(const Ptr<Node>& near, const Ptr<Node>& far, const std::array<Leg, 2>& legs)
{
    const std::array path{near, CreateObject<Node>(), far};
    std::vector<Ipv4InterfaceContainer> wires;
    for (uint32_t i = 0; i < 2; ++i)
    {
        NeedInternet(path[i], 100);
        NeedInternet(path[i + 1], 100);
        PointToPointHelper wire;
        wire.SetDeviceAttribute("DataRate", StringValue(legs[i].rate));
        wire.SetChannelAttribute("Delay", TimeValue(legs[i].delay));
        wires.push_back(Ipv4AddressHelper(i == 0 ? "10.1.1.0" : "10.1.2.0", "255.255.255.0")
                            .Assign(wire.Install(path[i], path[i + 1])));
    }
    Ipv4GlobalRoutingHelper::PopulateRoutingTables();
    return ConnectHop(near, wires[0].GetAddress(0), far, wires[1].GetAddress(1));
}

using Arrivals = std::vector<std::tuple<uint64_t, uint32_t, Time>>;

/// Sends the sizes back to back from each of two senders to one receiver.
std::array<Arrivals, 2>
SendFromTwo(const std::vector<uint32_t>& sizes, double loss)
{
    Config::SetDefault("ns3::sew::Link::MaxBacklog", UintegerValue(sizes.size()));
    std::array<Arrivals, 2> arrivals;
    const auto receiver = CreateObject<Node>();
    std::vector<Hop> hops;
    for (Arrivals& log : arrivals)
    {
        hops.push_back(Wire(CreateObject<Node>(), receiver, "500Mbps", MilliSeconds(1), loss));
        hops.back().up->SetReceiver([&log](const Message& message, const Time& now) {
            log.emplace_back(message.id, message.bytes, now);
        });
        for (size_t id = 0; id < sizes.size(); ++id)
        {
            hops.back().up->Send({Message::TENSOR, sizes[id], id});
        }
    }
    Simulator::Stop(Seconds(100));
    Simulator::Run();
    Simulator::Destroy();
    return arrivals;
}
} // namespace

TEST_F(SocketLinks, MessagesOfAwkwardSizesArriveOnceWholeAndInOrder)
{
    const std::vector<uint32_t> sizes{0, 1, 535, 536, 537, 131'073, 6'250'000, 0, 1};
    for (const uint32_t segment : {536, 1448})
    {
        Config::SetDefault("ns3::TcpSocket::SegmentSize", UintegerValue(segment));
        for (const Arrivals& arrivals : SendFromTwo(sizes, 0.01))
        {
            ASSERT_EQ(arrivals.size(), sizes.size());
            for (size_t id = 0; id < sizes.size(); ++id)
            {
                EXPECT_EQ(std::get<0>(arrivals[id]), id);
                EXPECT_EQ(std::get<1>(arrivals[id]), sizes[id]);
            }
        }
    }
}

TEST_F(SocketLinks, TheShortCutChangesNoArrivalTime)
{
    for (const double loss : {0.0, 0.002})
    {
        const std::vector<uint32_t> sizes{1'200'000, 7, 2'400'000, 50'000};
        Config::SetDefault("ns3::sew::SocketLink::ShortCut", BooleanValue(true));
        const auto quick = SendFromTwo(sizes, loss);
        Config::SetDefault("ns3::sew::SocketLink::ShortCut", BooleanValue(false));
        EXPECT_EQ(quick, SendFromTwo(sizes, loss));
        EXPECT_EQ(quick[0].size(), sizes.size());
    }
}

TEST_F(SocketLinks, AHeaderMayArriveAByteAtATime)
{
    const auto bytes = MessageFramer::MakeHeader({Message::RESULT, 2, 0x0102030405060708});
    bytes->AddAtEnd(Create<Packet>(2));
    MessageFramer stream;
    for (uint32_t i = 0; i < 15; ++i)
    {
        EXPECT_EQ(stream.Feed(*bytes->CreateFragment(i, 1)), i == 14);
    }
    EXPECT_EQ(stream.GetMessage().kind, Message::RESULT);
    EXPECT_EQ(stream.GetMessage().id, 0x0102030405060708);
    EXPECT_EQ(stream.GetWanted(), 13);
}

TEST_F(SocketLinks, TheDefaultsFillALongFatPipe)
{
    const Hop hop = Wire(CreateObject<Node>(), CreateObject<Node>(), "1Gbps", MilliSeconds(10));
    const Message tensor{Message::TENSOR, 6'250'000};
    std::vector<double> arrivals;
    hop.up->SetReceiver([&](const Message&, const Time& now) {
        arrivals.push_back(now.GetSeconds());
        hop.up->Send(tensor);
        if (arrivals.size() == 16)
        {
            Simulator::Stop();
        }
    });
    hop.up->Send(tensor);
    hop.up->Send(tensor);
    Simulator::Run();
    EXPECT_GT(8 * 50 / (arrivals[15] - arrivals[7]), 0.9 * 1000 * 1448 / 1502);
}

TEST_F(SocketLinks, APacketHopTakesTheFluidTimePlusHeaders)
{
    WriteFile("wifi.txt", "960\n960\n240\n960\n");
    Trial trial("--preset=paper --steps=4 --controller=fixed:2 --links=packet --wifi=wifi.txt");
    trial.Finish();
    EXPECT_NEAR(Ms(trial.frames[1].stages[Frame::WIFI]), 10 * 1500.0 / 1448, 0.02);
    EXPECT_NEAR(Ms(trial.frames[2].stages[Frame::WIFI]), 40 * 1500.0 / 1448, 0.05);
    EXPECT_NEAR(trial.frames[2].radioJoules, 0.7 * 0.04 * 1500 / 1448, 1e-4);
    // The controller is told the goodput, and not the trace's value.
    EXPECT_NEAR(trial.observations[3].wifi.bps, 240e6 * 1448 / 1500, 0.5e6);
}

TEST_F(SocketLinks, TheDelayIsNoPartOfSending)
{
    for (const int ms : {10, 80, 450})
    {
        Trial trial(Concat("--links=packet --wifi=1Gbps --controller=fixed:2 --tensorScale=0.1 "
                           "--duration=3s --wifiDelay=",
                           ms,
                           "ms"));
        const Summary summary = trial.Finish();
        // From the very first frame: 120 kB with headers, there and back, and 30 ms on the phone.
        const double sending = 0.96 * 1500 / 1448;
        EXPECT_NEAR(summary.Get("energy_mj_per_frame"), 0.7 * sending, 0.002) << ms;
        EXPECT_NEAR(Ms(trial.frames[0].age), 30 + 2 * ms + sending, 0.02) << ms;
        EXPECT_EQ(summary.Get("dropped"), 0) << ms;
        EXPECT_NEAR(trial.observations[1].wifi.bps, 1e9 * 1448 / 1500, 1e6) << ms;
    }
}

TEST_F(SocketLinks, TheStartUpCanBeAskedFor)
{
    Trial trial(
        "--links=packet --wifi=1Gbps --controller=fixed:2 --tensorScale=0.1 --fps=1 --duration=1s "
        "--wifiDelay=10ms --ns3::sew::SocketLink::FirstWindow=0");
    trial.Finish();
    // A handshake, and at least three more round trips until 83 segments have left by 10, 20, 40.
    EXPECT_GT(Ms(trial.frames[0].age), 30 + 20 + 4 * 20);
}

TEST_F(SocketLinks, MessagesOnTheirWayAreNoBacklog)
{
    const std::string run = "--wifi=1Gbps --controller=fixed:3 --tensorScale=0.02 --fps=60 "
                            "--deadline=300ms --duration=4s --cloudTime=constant";
    EXPECT_EQ(
        Simulate(run + " --cellLink=packet --cell=100Mbps --cellDelay=80ms").Get("violations"),
        0);

    // A script's own path, whose delay lies before its last wire.
    Trial trial(run);
    const Nodes& nodes = trial.GetNodes();
    trial.SetCell({{Route(nodes.phones.Get(0),
                          nodes.cloud,
                          {Leg{"100Mbps", MilliSeconds(79)}, Leg{"100Mbps", MilliSeconds(1)}})},
                   1e8});
    EXPECT_EQ(trial.Run().Get("violations"), 0);
}

TEST_F(SocketLinks, AFullWindowDuringALossIsSurvived)
{
    for (const char* setting :
         {"TcpSocket::RcvBufSize=14480", "TcpSocketBase::WindowScaling=false"})
    {
        Trial trial(
            Concat("--duration=4s --fps=1 --timeout=3s --controller=fixed:2 --ns3::", setting));
        const Nodes& nodes = trial.GetNodes();
        trial.SetWifi(
            {{Wire(nodes.glasses.Get(0), nodes.phones.Get(0), "100Mbps", MilliSeconds(2), 0.003)},
             1e8});
        EXPECT_GE(trial.Run().Get("completed"), 3) << setting;
    }
    // 4 s at 50 Mbit/s carry 20 tensors; the last may be on their way.
    EXPECT_NEAR(
        Simulate("--links=packet --wifi=50Mbps --wifiDelay=20ms --controller=fixed:2 --duration=4s")
            .Get("completed"),
        19,
        1);
}

TEST_F(SocketLinks, ASmallBufferWorksOrIsRefused)
{
    const std::string run = "--links=packet --wifi=1Gbps --controller=fixed:2 --tensorScale=0.02 "
                            "--duration=1s --ns3::TcpSocket::";
    EXPECT_EQ(Simulate(run + "SndBufSize=8000").Get("completed"), 20);
    EXPECT_THAT(ErrorOf([&] { Simulate(run + "SndBufSize=10"); }),
                HasSubstr("must hold a segment"));
    EXPECT_THAT(ErrorOf([&] { Simulate(run + "RcvBufSize=1000"); }),
                HasSubstr("must hold a segment"));
}

TEST_F(SocketLinks, GivingUpAMessageSparesThoseOnTheWire)
{
    const Hop hop = Wire(CreateObject<Node>(), CreateObject<Node>(), "10Mbps", MilliSeconds(100));
    std::vector<uint64_t> arrivals;
    hop.up->SetReceiver(
        [&](const Message& message, const Time&) { arrivals.push_back(message.id); });
    Simulator::Schedule(Seconds(1), [&] {
        hop.up->Send({Message::TENSOR, 10'000, 1}); // it has left after 9 ms
        hop.up->Send(
            {Message::TENSOR, 40'000, 2, MilliSeconds(1020)}); // all of it is queued by then
        hop.up->Send({Message::TENSOR, 10'000, 3});
    });
    Simulator::Stop(Seconds(3));
    Simulator::Run();
    EXPECT_THAT(arrivals, testing::ElementsAre(1, 3));
}

TEST_F(SocketLinks, ATransferPausesInAnOutageAndResumes)
{
    WriteFile("wifi.txt", "0 100\n0.05 0\n0.1 0\n0.15 100\n9 100\n");
    Trial trial("--duration=0.9s --fps=1 --controller=fixed:2 --links=packet --wifi=wifi.txt "
                "--wifiDelay=0s");
    trial.Finish();
    EXPECT_NEAR(Ms(trial.frames[0].stages[Frame::WIFI]), 100 + 96 * 1500.0 / 1448, 3);
}

TEST_F(SocketLinks, ALinkThatIsDeadFromTheStartEndsCleanly)
{
    const Summary summary =
        Simulate("--duration=20s --controller=fixed:3 --links=packet --wifi=0bps --cell=0bps");
    EXPECT_EQ(summary.Get("violation_rate"), 1);
    EXPECT_EQ(summary.Get("wifi_never_up"), 1);
    EXPECT_EQ(summary.Get("dropped") + summary.Get("in_flight"), 400);
}

TEST_F(SocketLinks, FramesCompleteSoonAfterALongOutage)
{
    for (const char* links : {"fluid", "packet"})
    {
        WriteFile("wifi.txt", "0 400\n1 400\n1.001 0\n301 400\n302 400\n999 400\n");
        Trial trial(Concat(
            "--duration=303s --controller=fixed:2 --tensorScale=0.1 --wifi=wifi.txt --links=",
            links));
        size_t backlog = 0;
        Simulator::Schedule(Seconds(300),
                            [&] { backlog = trial.GetWearer().wifi.up->GetBacklog(); });
        trial.Finish();
        EXPECT_LE(backlog, 4);
        for (const Frame& frame : trial.frames)
        {
            const double captured = frame.captured.GetSeconds();
            EXPECT_TRUE(frame.violated || captured < 1 || captured > 300.9)
                << links << ' ' << captured;
            EXPECT_TRUE(!frame.violated || captured < 302.5) << links << ' ' << captured;
        }
    }
}

TEST_F(SocketLinks, TimeOutsDoNotOutliveAnOutage)
{
    // Each tensor needs 199 of its 250 ms, so one that also waits for a handshake runs out of time.
    WriteFile("gap.csv", "time_s,rate_mbps\n0,50\n2,0\n4,50\n1000,50\n");
    const std::string run = "--controller=fixed:2 --fps=4 --deadline=400ms --duration=15s ";
    const std::string hop = "--wifi=gap.csv --wifiDelay=30ms";
    const double fluid = Simulate(run + hop).Get("completed");
    EXPECT_GT(fluid, 50);
    EXPECT_NEAR(Simulate(run + hop + " --links=packet").Get("completed"), fluid, 1);

    Trial trial(run);
    const Nodes& nodes = trial.GetNodes();
    trial.SetWifi(
        {{Wire(nodes.glasses.Get(0), nodes.phones.Get(0), "50Mbps", MilliSeconds(30))}, 5e7});
    for (const auto& [seconds, loss] : {std::pair(3, 1.0), std::pair(5, 0.0)})
    {
        Simulator::Schedule(Seconds(seconds), [loss = loss] {
            Config::Set("/NodeList/*/DeviceList/*/ReceiveErrorModel/$ns3::RateErrorModel/ErrorRate",
                        DoubleValue(loss));
        });
    }
    EXPECT_GT(trial.Run().Get("completed"), 0.7 * fluid);
}

TEST_F(SocketLinks, ASegmentMayTakeLongerThanTheTimeout)
{
    const Summary summary =
        Simulate("--links=packet --wifi=20kbps --controller=fixed:2 --tensorScale=0.01 "
                 "--duration=50s --fps=0.1 --timeout=9s --resultSize=0B");
    // 12,013 bytes in nine segments, with 52 bytes of headers each.
    EXPECT_NEAR(summary.Get("latency_ms_mean"), 30.5 + 8 * (12'013 + 9 * 52) / 20.0, 1);
    EXPECT_EQ(summary.Get("completed"), 5);
}

TEST_F(SocketLinks, TheDelayOfEveryWireOnTheRouteIsNoPartOfSending)
{
    for (const bool slowFirst : {true, false})
    {
        Trial trial("--controller=fixed:2 --tensorScale=0.01 --duration=1s");
        const Nodes& nodes = trial.GetNodes();
        const Leg slow{"10Mbps", MilliSeconds(1)};
        const Leg far{"10Gbps", MilliSeconds(20)};
        trial.SetWifi({{Route(nodes.glasses.Get(0),
                              nodes.phones.Get(0),
                              {slowFirst ? slow : far, slowFirst ? far : slow})},
                       1e7});
        const double ms = 8 * (12'013 + 9 * 54) / 1e4;
        EXPECT_NEAR(trial.Run().Get("energy_mj_per_frame"), 0.7 * ms, 0.06) << slowFirst;
        EXPECT_EQ(
            Ms(trial.GetWearer().controller->GetContext().forecaster->GetDeployment().wifiDelay),
            21);
    }
}

TEST_F(SocketLinks, ATimedOutTensorDoesNotHoldUpTheNext)
{
    const Hop hop = Wire(CreateObject<Node>(), CreateObject<Node>(), "10Mbps", MilliSeconds(1));
    std::vector<std::pair<uint64_t, double>> arrivals;
    hop.up->SetReceiver([&](const Message& message, const Time& now) {
        arrivals.emplace_back(message.id, now.GetSeconds());
    });
    hop.up->Send({Message::TENSOR, 4'000'000, 1, Seconds(1)}); // it would take 3.3 s
    hop.up->Send({Message::TENSOR, 10'000, 2});
    Simulator::Stop(Seconds(10));
    Simulator::Run();
    ASSERT_EQ(arrivals.size(), 1);
    EXPECT_EQ(arrivals[0].first, 2);
    EXPECT_LT(arrivals[0].second, 1.4);
}

TEST_F(SocketLinks, UsersShareAPacketHop)
{
    const Summary summary = Simulate("--preset=paper --steps=2 --warmup=1s --users=3 "
                                     "--controller=fixed:2 --links=packet --wifi=960Mbps");
    EXPECT_NEAR(summary.Get("latency_ms_mean"), 30 + 3 * 10 * 1500.0 / 1448, 0.2);
    EXPECT_EQ(summary.perUser.size(), 3);
}

TEST_F(SocketLinks, AScriptsOwnDevicesWorkWithPcapAndFlowMonitor)
{
    Trial trial("--duration=0.5s --fps=10 --controller=fixed:2");
    const Nodes& nodes = trial.GetNodes();
    trial.SetWifi(
        {{Wire(nodes.glasses.Get(0), nodes.phones.Get(0), "1Gbps", MicroSeconds(10))}, 1e9});
    PointToPointHelper().EnablePcapAll("wire");
    FlowMonitorHelper flows;
    const auto monitor = flows.Install(NodeContainer(nodes.glasses, nodes.phones));
    EXPECT_EQ(trial.Finish().Get("completed"), 5);
    uint64_t largest = 0;
    for (const auto& [id, flow] : monitor->GetFlowStats())
    {
        largest = std::max(largest, flow.rxBytes);
    }
    EXPECT_NEAR(largest, 5 * 1.2e6 * 1500 / 1448, 2000);
    EXPECT_GT(std::filesystem::file_size("wire-0-1.pcap") +
                  std::filesystem::file_size("wire-1-1.pcap"),
              12e6);
}

TEST_F(SocketLinks, AnyOutagesLeaveTheTotalsBalanced)
{
    for (int run = 1; run <= 6; ++run)
    {
        WriteFile("gaps.txt",
                  Concat("0 300\n0.3 0\n", 0.2 * run + 0.2, " 2\n1.9 0.001\n2.2 900\n3 1\n"));
        const Summary summary =
            Simulate(Concat("--duration=5s --users=2 --links=packet --wifi=gaps.txt "
                            "--cell=gaps.txt --tensorScale=0.05 "
                            "--controlPeriod=0.2s --timeout=",
                            100 * run,
                            "ms --RngRun=",
                            run));
        EXPECT_EQ(summary.Get("completed") + summary.Get("dropped") + summary.Get("in_flight"),
                  200);
        EXPECT_GT(summary.Get("cell_bytes"), 0);
    }
}

} // namespace ns3::sew
