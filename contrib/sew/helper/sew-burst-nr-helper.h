// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-burst-helper.h"
#include "ns3/sew-burst-nr-cell.h"

namespace ns3::sew
{

/**
 * Installs hops through one burst-level NR cell. They need no 5G-LENA, devices or addresses, but
 * the gNB and each phone need a MobilityModel.
 */
class BurstNrHelper : public BurstHelper
{
  public:
    BurstNrHelper();

    /// Sets an attribute of the BurstNrCell, such as Band, before the first Install.
    void SetCellAttribute(const std::string& name, const AttributeValue& value);

    /// Sets the node of the cell's gNB, likewise.
    void SetGnb(const Ptr<Node>& gnb);

    /// Sets the loss between that and a phone, likewise. See BurstNrCell's attribute Loss.
    void SetPropagationLossModel(Ptr<PropagationLossModel> loss);

    /// Sets the one-way delay from the core to the server for the hops that follow. It is 2 ms
    /// until then.
    void SetDelay(const Time& delay);

    /// Joins a phone to a server.
    Hop Install(const Ptr<Node>& phone, const Ptr<Node>& server);

  private:
    Time m_delay = MilliSeconds(2);
};

} // namespace ns3::sew
