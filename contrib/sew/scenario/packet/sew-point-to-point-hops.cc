// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-point-to-point-hops.h"

#include "ns3/channel.h"
#include "ns3/point-to-point-helper.h"
#include "ns3/sew-error.h"
#include "ns3/sew-ip-hops.h"
#include "ns3/sew-rate-queue-disc.h"
#include "ns3/simulator.h"
#include "ns3/string.h"
#include "ns3/traffic-control-layer.h"

namespace ns3::sew
{

namespace
{
/// Lets the handshakes at time zero pass at once, so that the first frame finds the hop connected.
void
ConnectInNoTime(const Ptr<Channel>& wire, const std::array<Ptr<RateQueueDisc>, 2>& queues)
{
    TimeValue delay;
    wire->GetAttribute("Delay", delay);
    const auto setReal = [wire, queues, delay = delay.Get()](bool real) {
        wire->SetAttribute("Delay", TimeValue(real ? delay : Time()));
        queues[0]->SetPaced(real);
        queues[1]->SetPaced(real);
    };
    setReal(false);
    Simulator::Schedule(TimeStep(1), [setReal] { setReal(true); }); // before TCP sends any data
}
} // namespace

void
AddPointToPointHops(HopSet& set,

                    const HopRequest& request,
                    const std::string& usualDelay)
{
    if (const RateTrace* trace = set.source->GetRecording())
    {
        Fail(trace->file.path,
             " is a recording, which holds TCP's effects already; replay it on a fluid link");
    }
    PointToPointHelper wire;
    wire.SetDeviceAttribute("DataRate", StringValue("100000Gbps")); // the queue disc sets the pace
    wire.SetDeviceAttribute("Mtu", StringValue("65535"));           // no segment size is fragmented
    wire.DisableFlowControl();
    const std::array channels{Create<FluidChannel>(set.source), Create<FluidChannel>(set.source)};
    for (const HopRequest::Ends& ends : request.ends)
    {
        const uint32_t user = ends.user;
        const double delay =
            *ends.options->GetQuantity(request.name + "Delay", Dimension::TIME, usualDelay);
        if (delay > 0.5)
        {
            Fail("--", request.name, "Delay: the limit at packet level is 500ms");
        }
        wire.SetChannelAttribute("Delay", TimeValue(FromSeconds(delay)));
        const auto links =
            SocketLinkFactory(*ends.options, request, set.peak / 8 * (3 * delay + 0.002));
        const auto pair = wire.Install(ends.near, ends.far);
        const std::array queues{CreateObject<RateQueueDisc>(), CreateObject<RateQueueDisc>()};
        for (uint32_t end = 0; end < 2; ++end)
        {
            const Ptr<Node> node = pair.Get(end)->GetNode();
            NeedInternet(node, request.stream + 16 * (1 + 2 * int64_t{user} + end));
            queues[end]->SetChannel(channels[end]);
            node->GetObject<TrafficControlLayer>()->SetRootQueueDiscOnDevice(pair.Get(end),
                                                                             queues[end]);
        }
        const Hop& hop = set.hops.emplace_back(ConnectDevices(pair, request, user, links)[0]);
        const auto up = DynamicCast<SocketLink>(hop.up);
        const auto queued = [queues] { return queues[0]->IsServing() || queues[1]->IsServing(); };
        up->UseOwnQueue(queued);
        DynamicCast<SocketLink>(hop.down)->UseOwnQueue(queued);
        if (up->StartsWarm())
        {
            ConnectInNoTime(pair.Get(0)->GetChannel(), queues);
        }
        set.devices.Add(pair);
    }
}

} // namespace ns3::sew
