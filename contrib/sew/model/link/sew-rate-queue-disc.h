// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/queue-disc.h"
#include "ns3/sew-fluid-channel.h"

namespace ns3::sew
{

/**
 * Lets packets out at a FluidChannel's pace, with FQ-CoDel behind. A device's own DataRate can be
 * neither zero nor shared, nor change in the middle of a packet.
 */
class RateQueueDisc : public QueueDisc
{
  public:
    static TypeId GetTypeId();
    RateQueueDisc();

    /// Queue discs on one channel share its rate.
    void SetChannel(Ptr<FluidChannel> channel);

    /// While it is not paced, packets pass in no time.
    void SetPaced(bool paced);

    /// Whether a packet waits for the channel.
    bool IsServing() const
    {
        return m_serving;
    }

  protected:
    void DoDispose() override;

  private:
    bool DoEnqueue(Ptr<QueueDiscItem> item) override;
    Ptr<QueueDiscItem> DoDequeue() override;
    bool CheckConfig() override;
    void InitializeParams() override;

    Ptr<FluidChannel> m_channel;
    Ptr<QueueDisc> m_queue;
    FluidChannel::Flow m_flow;
    bool m_paced = true;
    bool m_serving = false;
    bool m_served = false; ///< the channel has carried the head packet, so it may go
};

} // namespace ns3::sew
