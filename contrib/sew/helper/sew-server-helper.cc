// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-server-helper.h"

#include "ns3/log.h"
#include "ns3/sew-roster.h"

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewServerHelper");

ServerHelper::ServerHelper()
    : m_server("ns3::sew::CloudApplication"),
      m_processor(CloudApplication::GetProcessorFactory())
{
}

void
ServerHelper::SetAttribute(const std::string& name, const AttributeValue& value)
{
    m_server.Set(name, value);
}

void
ServerHelper::SetProcessorAttribute(const std::string& name, const AttributeValue& value)
{
    m_processor.Set(name, value);
}

ApplicationContainer
ServerHelper::Install(const NodeContainer& nodes) const
{
    ApplicationContainer servers;
    for (auto node = nodes.Begin(); node != nodes.End(); ++node)
    {
        NS_LOG_INFO("a server on node " << (*node)->GetId());
        const auto server = m_server.Create<CloudApplication>();
        server->SetProcessor(m_processor.Create<Processor>());
        server->AssignStreams(Roster::Get().AddServer());
        (*node)->AddApplication(server);
        servers.Add(server);
    }
    return servers;
}

} // namespace ns3::sew
