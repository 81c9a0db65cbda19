// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <string>
#include <vector>

namespace ns3::sew
{

using Arguments = std::vector<std::string>;

// Each takes the arguments after its own name, and returns the exit status.
int RunCommand(const Arguments& arguments);
int RecordCommand(const Arguments& arguments);
int PaperCommand(const Arguments& arguments);
int TrainCommand(const Arguments& arguments);
int PredictCommand(const Arguments& arguments);
int GenerateCommand(const Arguments& arguments);

} // namespace ns3::sew
