// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/object-factory.h"
#include "ns3/sew-fluid-link.h"
#include "ns3/sew-trace-file.h"

namespace ns3::sew
{

/**
 * Installs hops that follow a rate or a trace. They need no devices, stack or addresses.
 *
 * The hops of one helper share the rate, as wearers on one access point do. After each call that
 * sets the rate or the source, those that follow share a new one.
 */
class FluidHopHelper
{
  public:
    /// Sets a constant rate. It is 1 Gbit/s until then.
    void SetRate(const DataRate& rate);

    /// The same in bit/s.
    void SetBitRate(double bitsPerSecond);

    /// Reads a trace file, or a recording of a radio.
    void SetTrace(const std::string& path, const TraceRequest& request = {});

    /// Takes a trace that has been read or drawn, and perhaps scaled.
    void SetTrace(std::shared_ptr<const RateTrace> trace);

    /// Sets an attribute of the RateSource, such as RandomStart, but not Rate.
    void SetSourceAttribute(const std::string& name, const AttributeValue& value);

    /// Sets an attribute of both FluidLinks of a hop, such as Delay. That is zero until then, or a
    /// recording's own.
    void SetLinkAttribute(const std::string& name, const AttributeValue& value);

    /// Gives the next source three streams from this number on, in place of its own fixed ones.
    int64_t AssignStreams(int64_t stream);

    /// The source that the next hop follows.
    Ptr<RateSource> GetRateSource();

    /// Joins two nodes. `near` is the one towards the glasses.
    Hop Install(const Ptr<Node>& near, const Ptr<Node>& far);

  private:
    double m_bitsPerSecond = 1e9;
    std::shared_ptr<const RateTrace> m_trace;
    ObjectFactory m_sources{"ns3::sew::RateSource"};
    ObjectFactory m_links{"ns3::sew::FluidLink"};
    bool m_hasDelay = false;
    std::optional<int64_t> m_stream;
    Ptr<FluidChannel> m_up; ///< null until a hop needs it
    Ptr<FluidChannel> m_down;
    uint64_t m_simulation = 0; ///< to which those two belong
};

} // namespace ns3::sew
