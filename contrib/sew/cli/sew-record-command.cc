// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-commands.h"
#include "sweep/sew-progress.h"

#include "ns3/sew-error.h"
#include "ns3/sew-hop-recorder.h"

#include <iostream>

namespace ns3::sew
{

int
RecordCommand(const Arguments& arguments)
{
    const bool help = !arguments.empty() && arguments[0] == "--help";
    if (arguments.empty() || (arguments[0].rfind('-', 0) == 0 && !help))
    {
        Fail("write sew record wifi|cell --out=FILE");
    }
    HopRecorder recorder(help ? "wifi" : arguments[0]);
    CommandLine commandLine("sew record wifi|cell");
    commandLine.Usage("Measures a packet-level hop. Give the file to --wifi or --cell to replay it "
                      "on a fluid link.");
    recorder.GetOptions().Parse(commandLine, {arguments.begin() + (help ? 0 : 1), arguments.end()});
    size_t rows = 0;
    {
        Progress progress("sew record");
        rows = recorder.Run([&progress](double done) { progress.Update(done); });
    }
    std::cout << "{\"rows\": " << rows << "}\n";
    return 0;
}

} // namespace ns3::sew
