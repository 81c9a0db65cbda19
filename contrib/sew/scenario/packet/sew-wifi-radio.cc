// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-wifi-radio.h"

#include "ns3/boolean.h"
#include "ns3/he-configuration.h"
#include "ns3/log.h"
#include "ns3/propagation-delay-model.h"
#include "ns3/propagation-loss-model.h"
#include "ns3/qos-txop.h"
#include "ns3/sew-error.h"
#include "ns3/sew-tuning.h"
#include "ns3/ssid.h"
#include "ns3/string.h"
#include "ns3/threshold-preamble-detection-model.h"
#include "ns3/uinteger.h"
#include "ns3/wifi-mac-queue.h"
#include "ns3/wifi-mac.h"
#include "ns3/wifi-net-device.h"
#include "ns3/yans-wifi-channel.h"
#include "ns3/yans-wifi-helper.h"

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewWifiRadio");

namespace
{
/**
 * Recent ns-3 repeats control frames across the channel, and looks for their preambles against the
 * noise of its whole width, but for those of data against that of 20 MHz. Near the end of the range
 * it then gets all data and misses every acknowledgment.
 */
class WidePreambles : public ThresholdPreambleDetectionModel
{
  public:
    static TypeId GetTypeId()
    {
        static TypeId tid = TypeId("ns3::sew::WidePreambles")
                                .SetParent<ThresholdPreambleDetectionModel>()
                                .SetGroupName("Sew")
                                .AddConstructor<WidePreambles>();
        return tid;
    }

    bool IsPreambleDetected(double rssi, double snr, double widthMhz) const override
    {
        // One that is weaker than its interference gains nothing.
        const double gain = snr > 1 ? widthMhz / 20 : 1;
        return ThresholdPreambleDetectionModel::IsPreambleDetected(rssi, gain * snr, widthMhz);
    }
};
} // namespace

WifiRadio::WifiRadio(const WifiKind& kind, int64_t stream)
    : m_kind(kind),
      m_stream(stream),
      m_channel(CreateObject<YansWifiChannel>()),
      m_pairing(CreateObject<WifiPairing>(kind.MakeLoss()))
{
    m_channel->SetPropagationLossModel(m_pairing);
    m_channel->SetPropagationDelayModel(CreateObject<ConstantSpeedPropagationDelayModel>());
}

WifiRadio::~WifiRadio() = default;

Ptr<NetDevice>
WifiRadio::Install(const Ptr<Node>& node, const std::string& network, bool accessPoint)
{
    NS_LOG_INFO("node " << node->GetId() << " joins " << network);
    YansWifiPhyHelper phy;
    phy.SetChannel(m_channel);
    phy.SetPreambleDetectionModel(WidePreambles::GetTypeId().GetName());
    phy.Set("ChannelSettings",
            StringValue(Concat("{0, ",
                               m_kind.widthMhz,
                               m_kind.widthMhz == 320 ? ", BAND_6GHZ, 0}" : ", BAND_5GHZ, 0}")));
    for (const char* attribute :
         {"Antennas", "MaxSupportedTxSpatialStreams", "MaxSupportedRxSpatialStreams"})
    {
        phy.Set(attribute, UintegerValue(m_kind.streams));
    }
    WifiMacHelper macHelper;
    macHelper.SetType(accessPoint ? "ns3::ApWifiMac" : "ns3::StaWifiMac",
                      "Ssid",
                      SsidValue(Ssid(network)));
    WifiHelper wifi;
    wifi.SetStandard(m_kind.eht ? WIFI_STANDARD_80211be : WIFI_STANDARD_80211ax);
    wifi.SetRemoteStationManager("ns3::IdealWifiManager");
    wifi.DisableFlowControl(); // the MAC's queue holds all that TCP has in flight
    const auto devices = wifi.Install(phy, macHelper, node);
    m_stream += wifi.AssignStreams(devices, m_stream);

    const auto device = DynamicCast<WifiNetDevice>(devices.Get(0));
    WifiMac& mac = *device->GetMac();
    const UintegerValue blockAckWindow(m_kind.GetBlockAckWindow());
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

} // namespace ns3::sew
