// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "support.h"

namespace ns3::sew
{

/// A script on fluid links, as a user writes one. On its 960 Mbit/s a tensor of 1.2 MB takes 10 ms.
class FluidScript
{
  public:
    FluidScript()
    {
        wifi.SetRate(DataRate("960Mbps"));
        cell.SetRate(DataRate("960Mbps"));
        servers.SetAttribute("ServiceTime", StringValue("constant"));
        servers.SetAttribute("ResultSize", UintegerValue(0));
        offload.SetPhoneAttribute("ResultSize", UintegerValue(0));
    }

    void Fix(uint32_t config)
    {
        offload.SetController("ns3::sew::FixedController", "Config", UintegerValue(config));
    }

    Ptr<Application> GetServer()
    {
        return server ? server : server = servers.Install(CreateObject<Node>()).Get(0);
    }

    /// Adds a wearer, with or without a phone, and keeps its frames.
    ApplicationContainer Add(bool phone = true)
    {
        const NodeContainer nodes(2);
        const Ptr<Node> far = GetServer()->GetNode();
        ApplicationContainer wearer =
            phone ? offload.Install(wifi.Install(nodes.Get(0), nodes.Get(1)),
                                    cell.Install(nodes.Get(1), far),
                                    server)
                  : offload.Install(wifi.Install(nodes.Get(0), far), server);
        wearer.Get(0)->TraceConnectWithoutContext("Frame",
                                                  MakeCallback(&FluidScript::AddFrame, this));
        stats.Install(wearer);
        return wearer;
    }

    ~FluidScript()
    {
        Simulator::Destroy();
    }

    /// Runs for so many more seconds.
    Summary Run(double seconds) const
    {
        Simulator::Stop(Seconds(seconds));
        Simulator::Run();
        return stats.GetSummary();
    }

    /// The first wearer's frame that was captured at this time or next.
    const Frame& At(double seconds) const
    {
        return *std::find_if(frames.begin(), frames.end(), [seconds](const Frame& frame) {
            return frame.user == 0 && frame.captured >= Seconds(seconds);
        });
    }

    FluidHopHelper wifi;
    FluidHopHelper cell;
    ServerHelper servers;
    OffloadHelper offload;
    StatsHelper stats;
    Ptr<Application> server;
    std::vector<Frame> frames;

  private:
    void AddFrame(const Frame& frame)
    {
        frames.push_back(frame);
    }
};

} // namespace ns3::sew
