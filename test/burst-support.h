// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "support.h"

namespace ns3::sew
{

inline Ptr<Node>
NodeAt(double x, double y = 0, double z = 1.5)
{
    return Place(CreateObject<Node>(), Vector(x, y, z));
}

/// Sends messages straight on links, and keeps their transfers.
class Courier
{
  public:
    ~Courier()
    {
        Simulator::Destroy();
    }

    void SendAt(double seconds, const Ptr<Link>& link, uint32_t bytes, Time expiry = Time::Max())
    {
        m_links.push_back(link);
        link->SetSender(nullptr, [this](const Transfer& transfer) { ended.push_back(transfer); });
        Simulator::Schedule(Seconds(seconds), [link, bytes, expiry] {
            link->Send({Message::TENSOR, bytes, 0, expiry});
        });
    }

    /// Returns each transfer's time from its sending, in ms and in the order of their ends.
    std::vector<double> Run(double seconds) const
    {
        Simulator::Stop(Seconds(seconds));
        Simulator::Run();
        std::vector<double> times;
        times.reserve(ended.size());
        for (const Transfer& transfer : ended)
        {
            times.push_back(Ms(transfer.end - transfer.queued));
        }
        return times;
    }

    std::vector<Transfer> ended;

  private:
    std::vector<Ptr<Link>> m_links;
};

} // namespace ns3::sew
