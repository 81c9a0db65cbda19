// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/data-rate.h"
#include "ns3/object-factory.h"
#include "ns3/sew-socket-link.h"

namespace ns3::sew
{

/// Joins two nodes, which have an internet stack and a route to each other, with a socket link in
/// each direction. `near` is the one towards the glasses. `links` may make SocketLinks with
/// attributes. Unlike SocketHopHelper, it leaves the peak rate and the crowd to the caller.
Hop ConnectHop(const Ptr<Node>& near,
               const Address& nearAddress,
               const Ptr<Node>& far,
               const Address& farAddress,
               const ObjectFactory& links = ObjectFactory("ns3::sew::SocketLink"));

/**
 * Installs hops of TCP connections over the script's own devices, stacks and routes.
 *
 * When the simulation starts, it follows each route. The slowest device on it gives the hop's peak
 * rate, and wearers who meet on that device's channel are forecast to share it.
 */
class SocketHopHelper
{
  public:
    /// Sets an attribute of both SocketLinks of a hop, such as BufferSize.
    void SetLinkAttribute(const std::string& name, const AttributeValue& value);

    /// Sets the most that a hop can carry, for devices whose rate cannot be read, such as cellular
    /// ones.
    void SetPeakRate(const DataRate& rate);

    /**
     * Joins two nodes. An address is an Ipv4Address or an Ipv6Address.
     * \param near the node towards the glasses
     * \param nearAddress one of its addresses, which `far` can reach
     * \param far the node towards the server
     * \param farAddress one of its addresses, which `near` can reach
     */
    Hop Install(const Ptr<Node>& near,
                const Address& nearAddress,
                const Ptr<Node>& far,
                const Address& farAddress) const;

  private:
    ObjectFactory m_links{"ns3::sew::SocketLink"};
    double m_peak = 0;
};

} // namespace ns3::sew
