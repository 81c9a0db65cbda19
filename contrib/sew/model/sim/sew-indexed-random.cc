// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-indexed-random.h"

#include "ns3/integer.h"
#include "ns3/log.h"
#include "ns3/object-factory.h"
#include "ns3/random-variable-stream.h"

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewIndexedRandom");

int64_t
IndexedRandom::AssignStreams(int64_t stream)
{
    m_stream = stream;
    m_used = false;
    return 1;
}

void
IndexedRandom::DrawKey()
{
    NS_LOG_INFO("a key from stream " << m_stream);
    const auto source =
        CreateObjectWithAttributes<UniformRandomVariable>("Stream", IntegerValue(m_stream));
    for (int half = 0; half < 2; ++half)
    {
        m_key = m_key << 32 | static_cast<uint32_t>(source->GetValue(0, 0x1p32));
    }
    m_used = true;
}

} // namespace ns3::sew
