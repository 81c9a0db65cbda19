// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-wifi-radio.h"

#include "ns3/boolean.h"
#include "ns3/constant-velocity-mobility-model.h"
#include "ns3/double.h"
#include "ns3/he-configuration.h"
#include "ns3/log.h"
#include "ns3/propagation-delay-model.h"
#include "ns3/propagation-loss-model.h"
#include "ns3/qos-txop.h"
#include "ns3/sew-compat.h"
#include "ns3/sew-error.h"
#include "ns3/sew-tuning.h"
#include "ns3/ssid.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"
#include "ns3/wifi-mac-queue.h"
#include "ns3/wifi-mac.h"
#include "ns3/wifi-net-device.h"
#include "ns3/yans-wifi-channel.h"
#include "ns3/yans-wifi-helper.h"

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewWifiRadio");

WifiRadio::WifiRadio(Options& options, int64_t stream)
    : m_eht(options.GetChoice("wifi", {"80211ax", "80211be"}) == "80211be"),
      m_stream(stream),
      m_channel(CreateObject<YansWifiChannel>())
{
    if (m_eht && GetNs3Minor() < 41)
    {
        Fail("--wifi=80211be needs ns-3.41 or later, and this is ns-3.",
             GetNs3Minor(),
             "; use 80211ax, or ./sew --ns3=TREE");
    }
    const bool wide = m_eht && GetNs3Minor() >= 45;
    const double width =
        *options.GetQuantity("wifiWidth", Dimension::FREQUENCY, wide ? "320MHz" : "160MHz") / 1e6;
    if (width != 20 && width != 40 && width != 80 && width != 160 && !(width == 320 && wide))
    {
        Fail("--wifiWidth is 20MHz, 40MHz, 80MHz or 160MHz; 320MHz needs 80211be and ns-3.45 or "
             "later");
    }
    m_widthMhz = static_cast<uint32_t>(width);
    m_spatialStreams = *options.GetCount("wifiStreams", 1, 4, "2");

    const auto loss = CreateObject<LogDistancePropagationLossModel>();
    if (m_widthMhz == 320)
    {
        Tune(*loss,
             "ReferenceLoss",
             DoubleValue(48.2)); // free space over 1 m at 6.1 GHz; ns-3's is for 5.15
    }
    m_pairing = CreateObject<WifiPairing>(loss);
    m_channel->SetPropagationLossModel(m_pairing);
    m_channel->SetPropagationDelayModel(CreateObject<ConstantSpeedPropagationDelayModel>());
}

WifiRadio::~WifiRadio() = default;

Ptr<NetDevice>
WifiRadio::Install(const Ptr<Node>& node,
                   const Vector& position,
                   const std::string& network,
                   bool accessPoint)
{
    if (!node->GetObject<MobilityModel>())
    {
        const auto mobility = CreateObject<ConstantVelocityMobilityModel>();
        mobility->SetPosition(position);
        node->AggregateObject(mobility);
    }
    NS_LOG_INFO("node " << node->GetId() << " joins " << network << " at " << position);
    YansWifiPhyHelper phy;
    phy.SetChannel(m_channel);
    phy.Set(
        "ChannelSettings",
        StringValue(
            Concat("{0, ", m_widthMhz, m_widthMhz == 320 ? ", BAND_6GHZ, 0}" : ", BAND_5GHZ, 0}")));
    for (const char* attribute :
         {"Antennas", "MaxSupportedTxSpatialStreams", "MaxSupportedRxSpatialStreams"})
    {
        phy.Set(attribute, UintegerValue(m_spatialStreams));
    }
    WifiMacHelper macHelper;
    macHelper.SetType(accessPoint ? "ns3::ApWifiMac" : "ns3::StaWifiMac",
                      "Ssid",
                      SsidValue(Ssid(network)));
    WifiHelper wifi;
    wifi.SetStandard(m_eht ? WIFI_STANDARD_80211be : WIFI_STANDARD_80211ax);
    wifi.SetRemoteStationManager("ns3::IdealWifiManager");
    wifi.DisableFlowControl(); // the MAC's queue holds all that TCP has in flight
    const auto devices = wifi.Install(phy, macHelper, node);
    m_stream += wifi.AssignStreams(devices, m_stream);

    const auto device = DynamicCast<WifiNetDevice>(devices.Get(0));
    WifiMac& mac = *device->GetMac();
    const UintegerValue blockAckWindow(m_eht ? 1024 : 256);
    Tune(*device->GetHeConfiguration(), "GuardInterval", TimeValue(NanoSeconds(800)));
    Tune(*device->GetHeConfiguration(), "MpduBufferSize", blockAckWindow); // the MAC's from ns-3.41
    Tune(mac, "MpduBufferSize", blockAckWindow);
    Tune(mac, "BE_MaxAmpduSize", UintegerValue(6'500'631));
    Tune(mac, "BE_MaxAmsduSize", UintegerValue(7935));
    Tune(mac, "MaxMissedBeacons", UintegerValue(1'000'000)); // a station stays through an outage
    Tune(*mac.GetQosTxop(AC_BE)->GetWifiMacQueue(), "MaxSize", StringValue("10000p"));
    return device;
}

void
WifiRadio::Pair(const Ptr<NetDevice>& accessPoint,
                const NetDeviceContainer& stations,
                std::function<void()> done)
{
    m_pairing->Add(accessPoint, stations, std::move(done));
}

double
WifiRadio::GetPeak() const
{
    // Data subcarriers, times bits in each at the top MCS, in a symbol of 13.6 us.
    const double subcarriers = m_widthMhz < 80 ? 234.0 * m_widthMhz / 20 : 980.0 * m_widthMhz / 80;
    return m_spatialStreams * subcarriers * (m_eht ? 12 : 10) * 5 / 6 / 13.6e-6;
}

} // namespace ns3::sew
