// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-alarm.h"
#include "ns3/sew-link.h"

#include <vector>

namespace ns3::sew
{

/**
 * Sends a file from the glasses to the cloud over the links that tensors take. It goes in pieces,
 * one at a time on each hop, so that frames get their turn in between. The phone keeps what the 5G
 * hop has not yet taken.
 */
class Uploader
{
  public:
    static constexpr uint32_t PIECE_BYTES = 250'000;

    /// `cell` is null if there is no phone.
    Uploader(Ptr<Link> wifi, Ptr<Link> cell, std::function<void(const Time& now)> delivered);

    /// Sends a file of so many bytes.
    void Start(uint64_t bytes, const Time& now);

    /// The glasses send no more.
    void Halt()
    {
        m_hops[0].waiting = 0;
    }

  private:
    struct Leg
    {
        Ptr<Link> link;
        uint64_t waiting = 0; ///< bytes
        bool busy = false;
    };

    void SendPieces();
    void Arrive(size_t hop, uint32_t bytes);
    static void TransferEnded(Uploader* self, size_t hop, const Transfer& transfer);

    std::vector<Leg> m_hops;
    uint64_t m_undelivered = 0;
    std::function<void(const Time&)> m_delivered;
    Alarm m_alarm;
};

} // namespace ns3::sew
