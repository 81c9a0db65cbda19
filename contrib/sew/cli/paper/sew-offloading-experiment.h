// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-paper-request.h"
#include "sew-series.h"

#include "ns3/sew-options.h"

namespace ns3::sew
{

/// The runs behind the offloading paper's figures.
struct OffloadingExperiment
{
    static constexpr size_t BIN = 100;     ///< steps that the whole-run series are summed over
    static constexpr size_t WINDOW = 2000; ///< steps in each close-up

    struct Policy
    {
        std::string key;   ///< in column names
        std::string label; ///< in legends and tables
        Options::Texts options;

        /// For each run: "cost" and "violated" for each bin,
        /// and "latency_ms", "late" and "energy" for each step of the windows.
        std::vector<Series> runs{};
    };

    bool synthetic = true;
    Options::Texts links;        ///< the options that give the traces
    std::vector<size_t> windows; ///< their first steps
    std::vector<Policy> policies;
    Series traces; ///< "wifi_mbps", "cell_mbps" and "cloud_ms" of the first run
};

OffloadingExperiment RunOffloadingExperiment(const PaperRequest& request);

} // namespace ns3::sew
