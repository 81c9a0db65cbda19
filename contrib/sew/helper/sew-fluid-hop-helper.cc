// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-fluid-hop-helper.h"

#include "ns3/log.h"
#include "ns3/sew-roster.h"
#include "ns3/sew-tuning.h"

#include <utility>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewFluidHopHelper");

void
FluidHopHelper::SetRate(const DataRate& rate)
{
    SetBitRate(static_cast<double>(rate.GetBitRate()));
}

void
FluidHopHelper::SetBitRate(double bitsPerSecond)
{
    m_bitsPerSecond = bitsPerSecond;
    SetTrace(std::shared_ptr<const RateTrace>());
}

void
FluidHopHelper::SetTrace(const std::string& path, const TraceRequest& request)
{
    SetTrace(std::make_shared<RateTrace>(ReadTraceFile(path, request)));
}

void
FluidHopHelper::SetTrace(std::shared_ptr<const RateTrace> trace)
{
    m_trace = std::move(trace);
    m_up = nullptr;
}

void
FluidHopHelper::SetSourceAttribute(const std::string& name, const AttributeValue& value)
{
    m_sources.Set(name, value);
    m_up = nullptr;
}

void
FluidHopHelper::SetLinkAttribute(const std::string& name, const AttributeValue& value)
{
    m_links.Set(name, value);
    m_hasDelay = m_hasDelay || name == "Delay";
}

int64_t
FluidHopHelper::AssignStreams(int64_t stream)
{
    m_stream = stream;
    m_up = nullptr;
    return 3;
}

Ptr<RateSource>
FluidHopHelper::GetRateSource()
{
    if (!m_up || m_simulation != Roster::Get().GetSimulation())
    {
        m_simulation = Roster::Get().GetSimulation();
        const auto source = m_sources.Create<RateSource>();
        m_trace ? source->SetTrace(m_trace) : source->SetConstant(m_bitsPerSecond);
        const auto stream = std::exchange(m_stream, std::nullopt);
        // The first stream is left for drawing a synthetic trace.
        source->AssignStreams((stream ? *stream : Roster::Get().AddRateSource()) + 1);
        m_up = Create<FluidChannel>(source);
        m_down = Create<FluidChannel>(source, m_up);
    }
    return m_up->GetSource();
}

Hop
FluidHopHelper::Install(const Ptr<Node>& near, const Ptr<Node>& far)
{
    NS_LOG_INFO("a hop from node " << near->GetId() << " to " << far->GetId());
    const Ptr<RateSource> source = GetRateSource();
    const auto make =
        [&](const Ptr<FluidChannel>& channel, const Ptr<Node>& from, const Ptr<Node>& to) {
            auto link = m_links.Create<FluidLink>();
            link->SetChannel(channel);
            link->SetNodes(from, to);
            link->SetCrowd(Crowd::Of(source));
            if (const RateTrace* recording = source->GetRecording();
                recording != nullptr && !m_hasDelay)
            {
                Tune(*link, "Delay", TimeValue(FromSeconds(recording->delay)));
            }
            return link;
        };
    return {make(m_up, near, far), make(m_down, far, near)};
}

} // namespace ns3::sew
