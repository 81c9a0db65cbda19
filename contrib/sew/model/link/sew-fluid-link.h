// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-delay-line.h"
#include "ns3/sew-fluid-channel.h"

namespace ns3::sew
{

/// A link without packets: a transfer ends when its share of a channel has carried its bytes.
class FluidLink : public Link
{
  public:
    static TypeId GetTypeId();
    FluidLink();

    /// Links on one channel share its rate.
    void SetChannel(Ptr<FluidChannel> channel);

    Time GetDelay() const override
    {
        return m_delay;
    }

    bool IsFluid() const override;
    double GetTrueRate(const Time& now) override;

  protected:
    void DoDispose() override;

  private:
    void DoStart(const Transfer& head) override;
    uint32_t DoAbort(const Time& now) override;
    uint32_t GetBytesSent(const Time& now) override;
    uint32_t BytesSent(double left) const;
    void FlowEnded(const Time& now, double left);

    Time m_delay;
    Ptr<FluidChannel> m_channel;
    FluidChannel::Flow m_flow;
    Message m_message; ///< the one under way
    DelayLine m_line;
};

} // namespace ns3::sew
