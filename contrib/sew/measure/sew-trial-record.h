// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

// What the store keeps of one picture in one trial, and what is made of many such records.

#include "sew-scoring.h"
#include "sew-trial-bench.h"

namespace ns3::sew
{

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Detection, category, score, box.x, box.y, box.width, box.height)

/// The outcome, judged against the labels.
nlohmann::json ToRecord(const TrialBench::Outcome& outcome,
                        const std::vector<Detection>& labels,
                        const NetworkOutput& output);

/// Adds what ToCocoResults needs.
void AddBoxes(nlohmann::json& record, const std::vector<Detection>& detections, cv::Size picture);

/// Those boxes in COCO's form for results, a JSON object each.
std::vector<std::string> ToCocoResults(const nlohmann::json& record,
                                       const std::filesystem::path& picture);

/// One trial over all pictures.
struct TrialSums
{
    Accuracy accuracy;
    size_t labelledClasses = 0;
    double bytes = 0;
    double bytesDeviation = 0;
    std::vector<double> seconds; ///< medians
};

/// It reads one record at a time.
TrialSums SumRecords(size_t pictures,
                     const std::function<nlohmann::json(size_t)>& read,
                     const NetworkOutput& output);

} // namespace ns3::sew
