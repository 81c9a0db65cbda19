// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace ns3::sew
{

/// What `sew paper` was asked for.
struct PaperRequest
{
    std::filesystem::path data; ///< empty if there is none
    uint64_t runs = 0;
    uint64_t steps = 0;
    size_t jobs = 1;
    bool full = false; ///< the learning experiments at the published sizes
    std::filesystem::path out;
    std::vector<std::string> defaults; ///< the arguments that set attributes, and RngSeed
    uint64_t radioRuns = 0;            ///< a step on radios costs ten times as much

    /// The file of this name anywhere under `data`.
    std::optional<std::filesystem::path> Find(const std::string& name) const;
};

} // namespace ns3::sew
