// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-summary.h"

namespace ns3::sew
{

/// Hands a script's own numbers to `sew sweep`, beside those of its Scenario, which reports by
/// itself. `inputs` are the files that the numbers depend on. Outside a sweep it does nothing.
void Publish(const Metrics& metrics, const std::vector<std::string>& inputs = {});

/// How a run talks to its sweep: CBOR objects, one after another, on a file descriptor.
namespace sweep
{

/// The environment variable that holds the descriptor.
constexpr const char* REPORT_VARIABLE = "SEW_SWEEP_FD";
/// It is set if the sweep only wants the arguments checked.
constexpr const char* CHECK_VARIABLE = "SEW_SWEEP_CHECK";

bool IsRun();

/// Takes settings that have no effect in this run, each with its message. The first is an Error;
/// but a sweep is only told of them, and refuses those that have none at any of its points.
void RefuseUnused(const std::map<std::string, std::string>& unused);

void ReportSummary(const Summary& summary);

/// Ends the process if this is only a check.
void StopIfCheck();

/// The program and its shared libraries, as they were at the first call.
const std::vector<std::string>& ListOwnFiles();

} // namespace sweep

} // namespace ns3::sew
