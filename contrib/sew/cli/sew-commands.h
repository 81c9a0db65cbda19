// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-options.h"

#include <string>
#include <vector>

namespace ns3::sew
{

using Arguments = std::vector<std::string>;

/// For a command that simulates nothing: parses the options, and returns the other arguments, which
/// must be so many.
Arguments ParseCommand(const std::string& usage,
                       size_t count,
                       Options& options,
                       const Arguments& arguments);

// Each takes the arguments after its own name, and returns the exit status.
int RunCommand(const Arguments& arguments);
int RecordCommand(const Arguments& arguments);
int PaperCommand(const Arguments& arguments);
int SweepCommand(const Arguments& arguments);
int PlotCommand(const Arguments& arguments);
int SplitCommand(const Arguments& arguments);
int TraceCommand(const Arguments& arguments);
int TrainCommand(const Arguments& arguments);
int PredictCommand(const Arguments& arguments);
int GenerateCommand(const Arguments& arguments);

} // namespace ns3::sew
