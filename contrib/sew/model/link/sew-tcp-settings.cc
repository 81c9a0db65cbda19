// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-tcp-settings.h"

#include "ns3/nstime.h"
#include "ns3/sew-error.h"
#include "ns3/sew-tuning.h"
#include "ns3/uinteger.h"

namespace ns3::sew
{

void
TuneTcp(Socket& socket, uint32_t bufferBytes, bool ipv6)
{
    Tune(socket, "SndBufSize", UintegerValue(bufferBytes));
    Tune(socket, "RcvBufSize", UintegerValue(bufferBytes));
    Tune(socket, "SegmentSize", UintegerValue(ipv6 ? 1428 : 1448)); // for packets of 1,500 bytes
    Tune(socket, "DelAckTimeout", TimeValue(MilliSeconds(DELAYED_ACK_MS)));
    // The timeout is at least 200 ms beyond the round trip, so that a long one never runs into it.
    Tune(socket, "MinRto", TimeValue(MilliSeconds(200)));
    Tune(socket, "ClockGranularity", TimeValue(MilliSeconds(200)));
    // Starting afresh soon, and not backing off for minutes, is what ends an outage quickly.
    Tune(socket, "ConnTimeout", TimeValue(MilliSeconds(250)));
    Tune(socket, "ConnCount", UintegerValue(3));
    Tune(socket, "DataRetries", UintegerValue(3));
}

void
CheckTcp(const Socket& socket)
{
    const uint32_t segment = CountOf(socket, "SegmentSize");
    if (segment < 100 || segment > 65'000)
    {
        Fail("ns3::TcpSocket::SegmentSize must be 100 to 65000 bytes");
    }
    for (const char* buffer : {"SndBufSize", "RcvBufSize"})
    {
        if (CountOf(socket, buffer) < segment)
        {
            Fail("ns3::TcpSocket::", buffer, " must hold a segment of ", segment, " bytes");
        }
    }
    for (const char* count : {"InitialCwnd", "ConnCount"})
    {
        if (CountOf(socket, count) == 0)
        {
            Fail("ns3::TcpSocket::", count, " must be at least 1");
        }
    }
}

uint32_t
CountOf(const Socket& socket, const char* attribute)
{
    UintegerValue value;
    socket.GetAttribute(attribute, value);
    return value.Get();
}

} // namespace ns3::sew
