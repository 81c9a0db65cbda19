// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/object-factory.h"
#include "ns3/sew-burst-link.h"

namespace ns3::sew
{

/// What BurstWifiHelper and BurstNrHelper share. All hops of one helper are on one medium.
class BurstHelper
{
  public:
    /// Sets an attribute of both BurstLinks of the hops that follow, such as MaxBacklog.
    void SetLinkAttribute(const std::string& name, const AttributeValue& value);

    /// Gives the medium streams from this number on, in place of its own fixed ones. Returns how
    /// many. Those of a loss model are the script's to assign.
    int64_t AssignStreams(int64_t stream);

  protected:
    /// Takes the medium's type.
    explicit BurstHelper(TypeId medium);

    /// Refused once the medium has been made.
    void SetMediumAttribute(const std::string& name, const AttributeValue& value);

    /// The present simulation's. The first call makes it.
    const Ptr<BurstMedium>& GetMedium();

    /// Puts links on two flows. TCP needs buffers of `bytes` to keep them busy, and `delay` lies
    /// between the radio and `far`.
    Hop MakeHop(const Ptr<Node>& near,
                const Ptr<Node>& far,
                const std::pair<BurstFlow*, BurstFlow*>& flows,
                double bytes,
                const Time& delay);

  private:
    bool HasMedium() const;

    ObjectFactory m_media;
    ObjectFactory m_links{"ns3::sew::BurstLink"};
    std::optional<int64_t> m_stream;
    Ptr<BurstMedium> m_medium;
    uint64_t m_simulation = 0; ///< to which it belongs
};

} // namespace ns3::sew
