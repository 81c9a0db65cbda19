// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/application-container.h"
#include "ns3/node-container.h"
#include "ns3/sew-cloud-application.h"

namespace ns3::sew
{

/// Installs servers, in the cloud or at the edge.
class ServerHelper
{
  public:
    ServerHelper();

    /// Sets an attribute of the CloudApplication, such as ServiceTime.
    void SetAttribute(const std::string& name, const AttributeValue& value);

    /// Sets an attribute of its Processor, such as Workers.
    void SetProcessorAttribute(const std::string& name, const AttributeValue& value);

    /// Installs one on each node, with the settings of this moment.
    ApplicationContainer Install(const NodeContainer& nodes) const;

  private:
    ObjectFactory m_server;
    ObjectFactory m_processor;
};

} // namespace ns3::sew
