// SPDX-License-Identifier: GPL-2.0-or-later

#include "support.h"

#include "ns3/applications-module.h"
#include "ns3/internet-module.h"

namespace ns3::sew
{

namespace
{
constexpr uint32_t TENSOR_BYTES = 1'200'000;
constexpr int TENSORS = 100;

struct Haul
{
    double cpu = 0;     ///< seconds
    double seconds = 0; ///< simulated: the mean time of a transfer
};

/// Builds the default 802.11ax hop, lets `start` load it at 1 s, and runs until that stops it.
double
CpuOnRadio(const std::function<void(const HopSet&)>& start)
{
    Options options(RunOptions());
    options.Set("wifi", "80211ax");
    const auto request = HopRequest::ForOne("wifi", options, Seconds(1), 1);
    const HopSet network = BuildHops(options, request);
    start(network);
    const double cpu = CpuSeconds(Simulator::Run);
    Simulator::Destroy();
    Config::Reset();
    return cpu;
}

/// One tensor every `interval`, as far as the link's backlog allows.
Haul
HaulTensors(const Time& interval)
{
    Haul haul;
    int sent = 0;
    int ended = 0;
    Ptr<Link> link;
    Alarm tick([&](const Time& now) {
        sent += link->Send({Message::TENSOR, TENSOR_BYTES}) ? 1 : 0;
        if (sent < TENSORS)
        {
            tick.Set(now, now + interval);
        }
    });
    haul.cpu = CpuOnRadio([&](const HopSet& network) {
        link = network.hops[0].up;
        link->SetSender(nullptr, [&](const Transfer& transfer) {
            haul.seconds += ToSeconds(transfer.end - transfer.start) / TENSORS;
            if (++ended == TENSORS)
            {
                Simulator::Stop();
            }
        });
        tick.Set(Time(), Seconds(1));
    });
    return haul;
}

void
CountBulk(uint64_t* left, Haul* haul, Ptr<const Packet> packet, const Address& /* from */)
{
    if ((*left -= packet->GetSize()) == 0)
    {
        haul->seconds = (Simulator::Now().GetSeconds() - 1) / TENSORS;
        Simulator::Stop();
    }
}

/// The peer at its best: full-size segments, large writes and our timers.
Haul
HaulBulk()
{
    Config::SetDefault("ns3::TcpSocket::SndBufSize", UintegerValue(4 << 20));
    Config::SetDefault("ns3::TcpSocket::RcvBufSize", UintegerValue(4 << 20));
    Config::SetDefault("ns3::TcpSocket::SegmentSize", UintegerValue(1448));
    Config::SetDefault("ns3::TcpSocket::DelAckTimeout", TimeValue(MilliSeconds(5)));
    Haul haul;
    uint64_t left = uint64_t{TENSORS} * TENSOR_BYTES;
    haul.cpu = CpuOnRadio([&](const HopSet& network) {
        const Ptr<Node> phone = network.devices.Get(1)->GetNode();
        const InetSocketAddress address(phone->GetObject<Ipv4>()->GetAddress(1, 0).GetLocal(), 9);
        BulkSendHelper bulk("ns3::TcpSocketFactory", address);
        bulk.SetAttribute("MaxBytes", UintegerValue(left));
        bulk.SetAttribute("SendSize", UintegerValue(65536));
        bulk.Install(network.devices.Get(0)->GetNode()).Start(Seconds(1));
        PacketSinkHelper("ns3::TcpSocketFactory", address)
            .Install(phone)
            .Get(0)
            ->TraceConnectWithoutContext("Rx", MakeBoundCallback(&CountBulk, &left, &haul));
    });
    return haul;
}

void
Tensors(benchmark::State& state)
{
    while (state.KeepRunning())
    {
        const Haul bulk = HaulBulk();
        const Haul paced = HaulTensors(MilliSeconds(50));
        const Haul flood = HaulTensors(MilliSeconds(1));
        state.counters["bulk_cpu_ms"] = 1e3 * bulk.cpu / TENSORS;
        state.counters["paced_cpu_share"] = paced.cpu / bulk.cpu;
        state.counters["flood_cpu_share"] = flood.cpu / bulk.cpu;
        state.counters["flood_time_ratio"] = flood.seconds / bulk.seconds;
        state.counters["flood_mbps"] = 8e-6 * TENSOR_BYTES / flood.seconds;
    }
}

void
Users(benchmark::State& state)
{
    // 1,000 users load 250 Gbit/s to 77%, so their transfers overlap.
    double one = 0;
    double many = 0;
    while (state.KeepRunning())
    {
        one +=
            SecondsPerFrame({{"controller", "fixed:2"}, {"wifi", "1Gbps"}, {"duration", "60000s"}});
        many += SecondsPerFrame({{"controller", "fixed:2"},
                                 {"wifi", "250Gbps"},
                                 {"duration", "60s"},
                                 {"users", "1000"}});
    }
    state.counters["one_user_ns"] = {1e9 * one, benchmark::Counter::kAvgIterations};
    state.counters["ratio"] = many / one;
    state.counters["megabytes"] =
        RunSew("run --controller=fixed:2 --wifi=250Gbps --users=1000").megabytes;
}

BENCHMARK(Tensors)->Iterations(1);
BENCHMARK(Users)->Iterations(3);
} // namespace

} // namespace ns3::sew
