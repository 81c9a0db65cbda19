// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-burst-medium.h"
#include "ns3/sew-delay-line.h"

namespace ns3::sew
{

/// A link over a burst-level radio. It imitates a SocketLink on that radio's devices.
class BurstLink : public Link
{
  public:
    static TypeId GetTypeId();
    BurstLink();

    /// What the link crosses besides the radio.
    struct Path
    {
        double buffer = 0; ///< the bytes that TCP needs to keep it busy
        Time before;       ///< the delay before the radio, which the medium takes into account
        Time after;
    };

    /// Puts it on a flow of the medium.
    void Attach(Ptr<BurstMedium> medium, BurstFlow& flow, const Path& path);

    Time GetDelay() const override
    {
        return m_path.after;
    }

    Time GetFirstConnection() const override;

  protected:
    void DoInitialize() override;
    void DoDispose() override;

  private:
    Time GetTransit() const override;
    void DoQueue() override;
    void DoStart(const Transfer& head) override;
    uint32_t DoAbort(const Time& now) override;
    uint32_t GetBytesSent(const Time& now) override;
    void OpenWindow();
    void Write(const Time& now);
    void Arrived(const Time& now);
    void Expire(const Time& now);

    uint32_t m_bufferBytes = 0;
    Ptr<BurstMedium> m_medium;
    BurstFlow* m_flow = nullptr;
    Path m_path;
    size_t m_written = 0;     ///< messages of the backlog that the flow has
    uint64_t m_headStart = 0; ///< the place of the first of them
    int m_resets = 0;         ///< in a row, with messages waiting behind
    bool m_connecting = false;
    Alarm m_expiry;
    DelayLine m_line;
};

} // namespace ns3::sew
