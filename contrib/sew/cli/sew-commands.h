// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-options.h"

#include <string>
#include <vector>

namespace ns3::sew
{

/// The words of a command line.
using Arguments = std::vector<std::string>;

/// A count of arguments.
constexpr size_t ONE_OR_MORE = SIZE_MAX;

/// For a command that simulates nothing: parses the options, and returns the other arguments, which
/// must be so many.
Arguments ParseCommand(const std::string& usage,
                       size_t count,
                       Options& options,
                       const Arguments& arguments);

// Each command takes the arguments after its own name, and returns the exit status.

/// `sew run`: simulates one scenario.
int RunCommand(const Arguments& arguments);

/// `sew record`: measures a packet-level hop.
int RecordCommand(const Arguments& arguments);

/// `sew compare`: runs one scenario at packet and at burst level.
int CompareCommand(const Arguments& arguments);

/// `sew paper`: reproduces the published figures and tables.
int PaperCommand(const Arguments& arguments);

/// `sew sweep`: runs a grid of scenarios.
int SweepCommand(const Arguments& arguments);

/// `sew plot`: draws a finished run or sweep.
int PlotCommand(const Arguments& arguments);

/// `sew split`: makes a profile from a network.
int SplitCommand(const Arguments& arguments);

/// `sew measure`: runs a network on images, and makes a profile with codecs and accuracy.
int MeasureCommand(const Arguments& arguments);

/// `sew trace`: shows how a trace file is read.
int TraceCommand(const Arguments& arguments);

/// `sew train`: trains a model on this machine.
int TrainCommand(const Arguments& arguments);

/// `sew predict`: labels or scores rows.
int PredictCommand(const Arguments& arguments);

/// `sew generate`: writes Gaussian clusters.
int GenerateCommand(const Arguments& arguments);

} // namespace ns3::sew
