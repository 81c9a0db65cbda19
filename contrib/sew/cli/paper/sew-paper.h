// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "report/sew-report.h"

#include <cstdint>
#include <optional>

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

    /// The file of this name anywhere under `data`.
    std::optional<std::filesystem::path> Find(const std::string& name) const;
};

// These refuse a folder in which a file of that part could not be replaced.
void ClaimLearningFiles(Report& report);
void ClaimOffloadingFiles(const PaperRequest& request, Report& report);

/// Repeats the experiments in Boukhobza's slides. Returns the table of headline results.
Table ReportLearning(const PaperRequest& request, Report& report);

/// Repeats the experiment of Kambale et al. Returns the table of results.
Table ReportOffloading(const PaperRequest& request, Report& report);

} // namespace ns3::sew
