// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/packet.h"
#include "ns3/sew-link.h"

namespace ns3::sew
{

/// Finds the messages in a byte stream. Each is a header, then as many bytes as the header says.
class MessageFramer
{
  public:
    static constexpr uint32_t HEADER_BYTES = 13;

    /// The kind, the size and the id, in network order.
    static Ptr<Packet> MakeHeader(const Message& message);

    /// The bytes up to the end of the header or body that is being read. Never zero.
    uint32_t GetWanted() const;

    /// Takes at most GetWanted() bytes. True if they complete the message.
    bool Feed(const Packet& bytes);

    /// The message whose header came last.
    const Message& GetMessage() const
    {
        return m_message;
    }

    /// How much of an unfinished message's body has come.
    uint32_t GetBodyBytes() const
    {
        return m_body;
    }

  private:
    std::array<uint8_t, HEADER_BYTES> m_header{};
    uint32_t m_headerBytes = 0;
    uint32_t m_body = 0;
    Message m_message;
};

} // namespace ns3::sew
