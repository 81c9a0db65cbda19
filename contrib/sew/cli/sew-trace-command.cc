// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-commands.h"

#include "ns3/sew-network.h"
#include "ns3/sew-trace-file.h"

#include <iostream>

namespace ns3::sew
{

int
TraceCommand(const Arguments& arguments)
{
    Options options(
        {{"column", "the column of rates, by name or number from 1"},
         {"unit", "that column's unit: bps, kbps, Mbps, Gbps, MB/s, ..."},
         {"time", "the column of time stamps, or none for one row a second"},
         {"format", "table, gnettrack, iperf3, komondor or mahimahi (default: as it looks)"}});
    const Arguments words = ParseCommand("sew trace FILE", 1, options, arguments);
    TraceRequest request{options.GetText("column"),
                         options.GetText("unit"),
                         options.GetText("time")};
    request.format = options.GetText("format");
    request.hop = "";
    std::cout << DescribeTrace(ReadTraceFile(words[0], request)).ToJson();
    return 0;
}

} // namespace ns3::sew
