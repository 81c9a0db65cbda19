// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-message-framer.h"

#include <boost/endian/conversion.hpp>

namespace ns3::sew
{

Ptr<Packet>
MessageFramer::MakeHeader(const Message& message)
{
    std::array<uint8_t, HEADER_BYTES> header{message.kind};
    boost::endian::store_big_u32(&header[1], message.bytes);
    boost::endian::store_big_u64(&header[5], message.id);
    return Create<Packet>(header.data(), HEADER_BYTES);
}

uint32_t
MessageFramer::GetWanted() const
{
    return m_headerBytes < HEADER_BYTES ? HEADER_BYTES - m_headerBytes : m_message.bytes - m_body;
}

bool
MessageFramer::Feed(const Packet& bytes)
{
    if (m_headerBytes == HEADER_BYTES)
    {
        m_body += bytes.GetSize();
    }
    else
    {
        m_headerBytes += bytes.CopyData(&m_header[m_headerBytes], GetWanted());
        if (m_headerBytes < HEADER_BYTES)
        {
            return false;
        }
        m_message = {static_cast<Message::Kind>(m_header[0]),
                     boost::endian::load_big_u32(&m_header[1]),
                     boost::endian::load_big_u64(&m_header[5])};
    }
    if (m_body < m_message.bytes)
    {
        return false;
    }
    m_headerBytes = 0;
    m_body = 0;
    return true;
}

} // namespace ns3::sew
