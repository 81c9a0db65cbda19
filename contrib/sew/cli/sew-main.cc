// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-commands.h"

#include "ns3/sew-error.h"
#include "ns3/sew-summary.h"
#include "ns3/sew-temporary.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <iomanip>
#include <iostream>

namespace
{
using namespace ns3::sew;

struct Command
{
    std::string_view name;
    int (*run)(const Arguments&);
    std::string_view job;
};

constexpr std::array COMMANDS{
    Command{"run", RunCommand, "simulate one scenario"},
    Command{"sweep", SweepCommand, "run a grid of scenarios, here or on a cluster"},
    Command{"plot", PlotCommand, "draw a finished run or sweep"},
    Command{"record",
            RecordCommand,
            "measure a packet-level hop, so that a fluid link can imitate it"},
    Command{"compare", CompareCommand, "run a radio at packet and at burst level, and draw both"},
    Command{"split", SplitCommand, "make a profile from YOLOv5 or an ONNX model"},
    Command{"measure",
            MeasureCommand,
            "run an ONNX model on images, for the bytes and accuracy of each cut and codec"},
    Command{"trace", TraceCommand, "show how a trace file is read"},
    Command{"train",
            TrainCommand,
            "train K-means, a Gaussian mixture or a forest within a memory budget"},
    Command{"predict", PredictCommand, "label rows with a trained model"},
    Command{"generate", GenerateCommand, "write Gaussian clusters of a given separation"},
    Command{"paper", PaperCommand, "reproduce the published figures and tables"},
};

void
PrintUsage()
{
    std::cout << "sew COMMAND [--option=value ...]\n\n";
    for (const Command& command : COMMANDS)
    {
        std::cout << "    " << std::left << std::setw(10) << command.name << command.job << '\n';
    }
    std::cout << "\n`sew COMMAND --help` lists a command's options.\n";
}

int
Dispatch(const Arguments& arguments)
{
    if (arguments.empty() || arguments[0] == "--help" || arguments[0] == "-h" ||
        arguments[0] == "help")
    {
        PrintUsage();
        return 0;
    }
    if (std::count(arguments.begin(), arguments.end(), "--version") > 0)
    {
        std::cout << "sew " << GetVersion() << " on ns-" << GetNs3Version() << '\n';
        return 0;
    }
    for (const Command& command : COMMANDS)
    {
        if (command.name == arguments[0])
        {
            return command.run({arguments.begin() + 1, arguments.end()});
        }
    }
    Fail("unknown command ", Quote(arguments[0]), "; `sew --help` lists them");
}
} // namespace

int
main(int argc, char* argv[])
try
{
    Temporary::CatchSignals();
    std::signal(SIGXFSZ, SIG_IGN); // a file size limit is then an error like a full disk
    const int status = Dispatch({argv + 1, argv + argc});
    if (!std::cout.flush())
    {
        Fail("cannot write to standard output");
    }
    return status;
}

catch (const std::exception& error)
{
    return Error(error.what()).Report();
}
