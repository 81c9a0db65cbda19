// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/data-rate.h"
#include "ns3/node-container.h"
#include "ns3/sew-burst-helper.h"
#include "ns3/sew-burst-wifi-channel.h"

namespace ns3::sew
{

/**
 * Installs hops on one burst-level Wi-Fi channel. They need no devices, stack or addresses, but
 * each node needs a MobilityModel.
 */
class BurstWifiHelper : public BurstHelper
{
  public:
    BurstWifiHelper();

    /// Sets an attribute of the BurstWifiChannel, such as Width, before the first Install.
    void SetChannelAttribute(const std::string& name, const AttributeValue& value);

    /// Sets the loss between radios, likewise. It is log-distance loss until then.
    void SetPropagationLossModel(Ptr<PropagationLossModel> loss);

    /// Joins glasses to their phone or access point, which several may share.
    Hop Install(const Ptr<Node>& station, const Ptr<Node>& accessPoint);

    /// Adds another network to the channel. Its traffic comes in bursts of 96 kB at Poisson times,
    /// each to or from one of its stations.
    void AddNetwork(const Ptr<Node>& accessPoint,
                    const NodeContainer& stations,
                    const DataRate& load);

    /// The present simulation's channel.
    Ptr<BurstWifiChannel> GetChannel();
};

} // namespace ns3::sew
