// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-wifi-guards.h"

#include "ns3/log.h"
#include "ns3/qos-txop.h"
#include "ns3/sew-compat.h"
#include "ns3/sew-tuning.h"
#include "ns3/simulator.h"
#include "ns3/sta-wifi-mac.h"
#include "ns3/wifi-mac-queue.h"
#include "ns3/wifi-net-device.h"
#include "ns3/wifi-phy.h"

#include <cmath>
#include <map>
#include <utility>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewWifiGuards");

namespace
{
/// Counts the failures in a row towards each peer of one MAC, to which it is aggregated.
class RetryLimit : public Object
{
  public:
    static TypeId GetTypeId()
    {
        static TypeId tid = TypeId("ns3::sew::RetryLimit").SetParent<Object>().SetGroupName("Sew");
        return tid;
    }

    void Failed(Mac48Address peer)
    {
        constexpr int LIMIT = 7; // 802.11's short retry limit
        if (++m_failures[peer] >= LIMIT)
        {
            m_failures.erase(peer);
            Simulator::ScheduleNow(&RetryLimit::GiveUp, this, peer); // once the MAC is done
        }
    }

    void Acknowledged(Ptr<const WifiMpdu> mpdu)
    {
        m_failures.erase(mpdu->GetHeader().GetAddr1());
        if (std::exchange(m_retried, false))
        {
            // This resets the count of retries. Without an SNR, it tells the rate control nothing.
            const auto manager = GetObject<WifiMac>()->GetWifiRemoteStationManager();
            manager->ReportDataOk(mpdu, 0, manager->GetDefaultMode(), 0, WifiTxVector());
        }
    }

    void Retried(Mac48Address /* peer */)
    {
        m_retried = true;
    }

  private:
    void GiveUp(Mac48Address peer)
    {
        NS_LOG_INFO("giving up the packets for " << peer);
        // Those that have been on the air hold a place in the window, and are left to expire.
        const auto queue = GetObject<WifiMac>()->GetQosTxop(AC_BE)->GetWifiMacQueue();
        std::vector<Ptr<WifiMpdu>> unsent;
        for (Ptr<WifiMpdu> mpdu; (mpdu = PeekAfter(*queue, peer, mpdu));)
        {
            if (!mpdu->IsInFlight() && !mpdu->GetHeader().IsRetry())
            {
                unsent.push_back(mpdu);
            }
        }
        for (const auto& mpdu : unsent)
        {
            queue->Remove(mpdu);
        }
    }

    std::map<Mac48Address, int> m_failures;
    bool m_retried = false; ///< since the last acknowledgment
};
} // namespace

bool
IsUnassociated(NetDevice* device)
{
    const auto* wifi = dynamic_cast<WifiNetDevice*>(device);
    const auto station = wifi != nullptr ? DynamicCast<StaWifiMac>(wifi->GetMac()) : nullptr;
    return station && !station->IsAssociated();
}

double
GetTopWifiRate(const Ptr<NetDevice>& device)
{
    const auto wifi = DynamicCast<WifiNetDevice>(device);
    if (!wifi)
    {
        return INFINITY;
    }
    const WifiPhy& phy = *wifi->GetPhy();
    uint64_t top = 0;
    for (const WifiMode& mode : phy.GetModeList())
    {
        top = std::max(top, mode.GetDataRate(20));
    }
    for (const WifiMode& mode : phy.GetMcsList())
    {
        // 802.11n counts its streams in the MCS, and goes no wider than 40 MHz.
        const bool ht = mode.GetModulationClass() == WIFI_MOD_CLASS_HT;
        WifiTxVector vector;
        vector.SetMode(mode);
        vector.SetChannelWidth(ht && phy.GetChannelWidth() > 40 ? 40 : phy.GetChannelWidth());
        vector.SetNss(ht ? 1 + mode.GetMcsValue() / 8 : phy.GetMaxSupportedTxSpatialStreams());
        top = mode.IsAllowed(vector) ? std::max(top, mode.GetDataRate(vector)) : top;
    }
    return static_cast<double>(top);
}

void
KeepStationsOn(Node* node)
{
    for (uint32_t i = 0; GetNs3Minor() < 43 && i < node->GetNDevices(); ++i)
    {
        const auto wifi = DynamicCast<WifiNetDevice>(node->GetDevice(i));
        if (wifi && DynamicCast<StaWifiMac>(wifi->GetMac()))
        {
            wifi->GetPhy()->ResumeFromOff();
        }
    }
}

void
GuardWifi(const Ptr<NetDevice>& device)
{
    const auto wifi = DynamicCast<WifiNetDevice>(device);
    const Ptr<WifiMac> mac = wifi ? wifi->GetMac() : nullptr;
    if (!mac || !mac->GetQosSupported() || mac->GetObject<RetryLimit>())
    {
        return;
    }
    Tune(*mac->GetQosTxop(AC_BE), "AddBaResponseTimeout", TimeValue(MilliSeconds(50)));
    const auto limit = CreateObject<RetryLimit>();
    mac->AggregateObject(limit);
    mac->TraceConnectWithoutContext("AckedMpdu",
                                    MakeCallback(&RetryLimit::Acknowledged, PeekPointer(limit)));
    wifi->GetRemoteStationManager()->TraceConnectWithoutContext(
        "MacTxFinalDataFailed",
        MakeCallback(&RetryLimit::Failed, PeekPointer(limit)));
    // Other kinds of rate control would take the reset for a frame.
    const std::string control = wifi->GetRemoteStationManager()->GetInstanceTypeId().GetName();
    if (control == "ns3::IdealWifiManager" || control == "ns3::ConstantRateWifiManager")
    {
        wifi->GetRemoteStationManager()->TraceConnectWithoutContext(
            "MacTxDataFailed",
            MakeCallback(&RetryLimit::Retried, PeekPointer(limit)));
    }
}

} // namespace ns3::sew
