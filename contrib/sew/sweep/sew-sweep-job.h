// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-process.h"

#include "ns3/sew-summary.h"

#include <nlohmann/json.hpp>

namespace ns3::sew
{

/// What a job without a program of its own calls with its arguments: `sew run`.
using BuiltInProgram = int (*)(const std::vector<std::string>&);

/// One run of a sweep, or a check of its arguments.
struct SweepJob
{
    uint64_t id = 0;
    std::string program; ///< empty for `sew run`, which needs no new program to be loaded
    std::vector<std::string> arguments;
    double seconds = 0; ///< the time limit, or 0
    bool checks = false;
    bool identifies = false; ///< the check also sums the program and its libraries

    ChildTask ToTask(BuiltInProgram builtIn) const;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SweepJob, id, program, arguments, seconds, checks, identifies)

struct JobResult
{
    uint64_t id = 0;
    std::string failure; ///< one line; empty if it succeeded
    std::string errors;  ///< the end of its standard error
    Metrics metrics;     ///< those that the script published come first
    std::vector<std::string> inputs;
    int synthetic = 0; ///< 1 for the Wi-Fi trace, plus 2 for the 5G trace
    // Of a check.
    std::map<std::string, std::string> unused;
    bool stopped = false; ///< before it simulated
    std::vector<std::string> buildFiles;
    std::string build; ///< their checksums

    static JobResult From(const SweepJob& job, const Ending& ending);
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(JobResult,
                                   id,
                                   failure,
                                   errors,
                                   metrics,
                                   inputs,
                                   synthetic,
                                   unused,
                                   stopped,
                                   buildFiles,
                                   build)

} // namespace ns3::sew
