// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-summary.h"

namespace ns3::sew
{

/// Hands a script's own numbers to `sew sweep`, beside those of its Scenario, which reports by
/// itself. `inputs` are the files that the numbers depend on, besides those that sew has read.
/// Outside a sweep it does nothing.
void Publish(const Metrics& metrics, const std::vector<std::string>& inputs = {});

/// How a run talks to its sweep: CBOR objects, one after another, on a file descriptor.
namespace sweep
{

/// The environment variable that holds the descriptor.
constexpr const char* REPORT_VARIABLE = "SEW_SWEEP_FD";
/// It is set if the sweep only wants the arguments checked.
constexpr const char* CHECK_VARIABLE = "SEW_SWEEP_CHECK";

/// Whether a sweep has started this process. It then observes each Scenario. It is only told of
/// settings without effect, and refuses those that have none at any of its points.
bool IsRun();

/// The program and its shared libraries, as they were at the first call.
const std::vector<std::string>& ListOwnFiles();

} // namespace sweep

} // namespace ns3::sew
