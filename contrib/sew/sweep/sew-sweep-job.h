// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-process.h"

#include "ns3/sew-summary.h"

#include <nlohmann/json.hpp>

namespace ns3::sew
{

/// One run of a sweep, or a check of its arguments.
struct SweepJob
{
    uint64_t id = 0;
    std::string program; ///< empty for `sew run`, which needs no new program to be loaded
    std::vector<std::string> arguments;
    double seconds = 0; ///< the time limit, or 0
    bool checks = false;
    bool identifies = false; ///< the check also sums the program and its libraries

    void Start(Children& children) const;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SweepJob, id, program, arguments, seconds, checks, identifies)

struct JobResult
{
    uint64_t id = 0;
    std::string failure; ///< one line; empty if it succeeded
    std::string errors;  ///< the end of its standard error
    Metrics figures;     ///< those that the script published come first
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
                                   figures,
                                   inputs,
                                   synthetic,
                                   unused,
                                   stopped,
                                   buildFiles,
                                   build)

/// Says what made a result: the program, its libraries, and ns-3's settings in the environment.
std::string DescribeBuild(const std::vector<std::string>& files);

/// A file's size and CRC-32 as text; empty if it cannot be read.
std::string ChecksumOf(const std::string& path);

} // namespace ns3::sew
