// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-wifi-pairing.h"

#include "ns3/log.h"
#include "ns3/mobility-model.h"
#include "ns3/node.h"
#include "ns3/packet.h"
#include "ns3/pointer.h"
#include "ns3/sew-alarm.h"
#include "ns3/sew-wifi-guards.h"
#include "ns3/simulator.h"

#include <algorithm>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewWifiPairing");
NS_OBJECT_ENSURE_REGISTERED(WifiPairing);

/// Has each station greet its access point and be answered. A first packet makes the agreement.
class WifiPairing::Greetings
{
  public:
    Greetings(const Ptr<NetDevice>& accessPoint,
              const NetDeviceContainer& stations,
              std::function<void()> done)
        : m_accessPoint(PeekPointer(accessPoint)),
          m_done(std::move(done)),
          m_alarm([this](const Time& now) { Greet(now); })
    {
        Prepare(accessPoint);
        for (auto station = stations.Begin(); station != stations.End(); ++station)
        {
            m_waiting.push_back(PeekPointer(*station));
            Prepare(*station);
        }
        m_alarm.Set(Simulator::Now(), Simulator::Now() + Patience());
    }

  private:
    static constexpr uint16_t EXPERIMENTAL_ETHERTYPE = 0x88b6;

    static Time Patience()
    {
        return MilliSeconds(10);
    }

    void Prepare(const Ptr<NetDevice>& device)
    {
        GuardWifi(device);
        device->GetNode()->RegisterProtocolHandler(MakeCallback(&Greetings::Receive, this),
                                                   EXPERIMENTAL_ETHERTYPE,
                                                   device);
    }

    void Greet(const Time& now)
    {
        if (m_waiting.empty())
        {
            NS_LOG_INFO("node " << m_accessPoint->GetNode()->GetId() << " is paired");
            std::exchange(m_done, nullptr)();
            return;
        }
        if (std::none_of(m_waiting.begin(), m_waiting.end(), IsUnassociated))
        {
            m_waiting.back()->Send(Create<Packet>(1),
                                   m_accessPoint->GetAddress(),
                                   EXPERIMENTAL_ETHERTYPE);
        }
        m_alarm.Set(now, now + Patience());
    }

    void Receive(Ptr<NetDevice> device,
                 Ptr<const Packet> /* packet */,
                 uint16_t /* protocol */,
                 const Address& from,
                 const Address& /* to */,
                 NetDevice::PacketType /* type */)
    {
        if (PeekPointer(device) == m_accessPoint)
        {
            device->Send(Create<Packet>(1), from, EXPERIMENTAL_ETHERTYPE);
        }
        else if (!m_waiting.empty() && PeekPointer(device) == m_waiting.back())
        {
            m_waiting.pop_back();
            m_alarm.Set(Simulator::Now(), Simulator::Now() + MicroSeconds(200)); // after the Ack
        }
    }

    // The devices own the channel, and so this.
    NetDevice* m_accessPoint;
    std::vector<NetDevice*> m_waiting;
    std::function<void()> m_done;
    Alarm m_alarm;
};

TypeId
WifiPairing::GetTypeId()
{
    static TypeId tid = TypeId("ns3::sew::WifiPairing")
                            .SetParent<PropagationLossModel>()
                            .SetGroupName("Sew")
                            .AddAttribute("Loss",
                                          "The model that holds once a network is paired.",
                                          TypeId::ATTR_GET | TypeId::ATTR_SET,
                                          PointerValue(),
                                          MakePointerAccessor(&WifiPairing::m_loss),
                                          MakePointerChecker<PropagationLossModel>());
    return tid;
}

WifiPairing::WifiPairing(Ptr<PropagationLossModel> loss)
    : m_loss(loss)
{
}

WifiPairing::~WifiPairing() = default;

void
WifiPairing::Add(const Ptr<NetDevice>& accessPoint,
                 const NetDeviceContainer& stations,
                 std::function<void()> done)
{
    const NetDeviceContainer devices(accessPoint, stations);
    std::vector<const MobilityModel*> members;
    for (auto device = devices.Begin(); device != devices.End(); ++device)
    {
        members.push_back(PeekPointer((*device)->GetNode()->GetObject<MobilityModel>()));
        m_unpaired[members.back()] = m_networks.size();
    }
    m_networks.push_back(
        std::make_unique<Greetings>(accessPoint, stations, [this, members, done = std::move(done)] {
            for (const MobilityModel* member : members)
            {
                m_unpaired.erase(member);
            }
            done();
        }));
}

double
WifiPairing::DoCalcRxPower(double dbm, Ptr<MobilityModel> a, Ptr<MobilityModel> b) const
{
    const double received = m_loss->CalcRxPower(dbm, a, b);
    const auto first = m_unpaired.find(PeekPointer(a));
    const auto second = m_unpaired.find(PeekPointer(b));
    if (first == m_unpaired.end() || second == m_unpaired.end())
    {
        return first == second ? received : -1000;
    }
    // Only just in range, so that rate control learns nothing that is too good to be true.
    return first->second == second->second ? std::max(received, -80.0) : -1000;
}

int64_t
WifiPairing::DoAssignStreams(int64_t stream)
{
    return m_loss->AssignStreams(stream);
}

} // namespace ns3::sew
