// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-commands.h"

#include "ns3/sew-trace-options.h"

#include <iostream>

namespace ns3::sew
{

int
TraceCommand(const Arguments& arguments)
{
    Options options(ListTraceOptions("", ""));
    const Arguments words = ParseCommand("sew trace FILE", 1, options, arguments);
    std::cout << DescribeTrace(ReadTraceFile(words[0], ReadTraceRequest(options, ""))).ToJson();
    return 0;
}

} // namespace ns3::sew
