// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-trial-record.h"

#include <boost/math/statistics/univariate_statistics.hpp>

namespace ns3::sew
{

nlohmann::json
ToRecord(const TrialBench::Outcome& outcome,
         const std::vector<Detection>& labels,
         const NetworkOutput& output)
{
    auto categories = nlohmann::json::array();
    for (const Detection& label : labels)
    {
        categories.push_back(label.category);
    }
    auto findings = nlohmann::json::array();
    for (const Finding& finding : Judge(outcome.detections, labels, output.IsDetector()))
    {
        findings.push_back({finding.score, finding.category, finding.hits});
    }
    return {{"bytes", outcome.bytes},
            {"seconds", outcome.seconds},
            {"labels", categories},
            {"findings", findings}};
}

void
AddBoxes(nlohmann::json& record, const std::vector<Detection>& detections, cv::Size picture)
{
    record["detections"] = detections;
    record["size"] = {picture.width, picture.height};
}

std::vector<std::string>
ToCocoResults(const nlohmann::json& record, const std::filesystem::path& picture)
{
    const auto [width, height] = record["size"].get<std::array<double, 2>>();
    const std::string stem = picture.stem();
    const bool number =
        stem.size() < 19 && stem.find_first_not_of("0123456789") == std::string::npos;
    std::vector<std::string> results;
    for (const Detection found : record["detections"])
    {
        const cv::Rect2d& box = found.box;
        const nlohmann::json entry{
            {"image_id", number ? nlohmann::json(std::stoull(stem)) : nlohmann::json(stem)},
            {"category_id", found.category},
            {"bbox", {box.x * width, box.y * height, box.width * width, box.height * height}},
            {"score", found.score}};
        results.push_back(entry.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    }
    return results;
}

TrialSums
SumRecords(size_t pictures,
           const std::function<nlohmann::json(size_t)>& read,
           const NetworkOutput& output)
{
    Scorer scorer(output);
    std::vector<double> bytes;
    std::vector<std::vector<double>> times;
    for (size_t picture = 0; picture < pictures; ++picture)
    {
        const nlohmann::json record = read(picture);
        std::vector<Finding> findings;
        for (const auto& finding : record["findings"])
        {
            findings.push_back({finding[0], finding[1], finding[2]});
        }
        scorer.Add(findings, record["labels"]);
        bytes.push_back(record["bytes"]);
        times.resize(record["seconds"].size());
        for (size_t i = 0; i < times.size(); ++i)
        {
            times[i].push_back(record["seconds"][i]);
        }
    }
    const auto [mean, variance] = boost::math::statistics::mean_and_sample_variance(bytes);
    TrialSums sums{scorer.Finish(),
                   scorer.CountLabelledClasses(),
                   mean,
                   pictures > 1 ? std::sqrt(variance) : 0,
                   {}};
    for (std::vector<double>& each : times)
    {
        sums.seconds.push_back(boost::math::statistics::median(each));
    }
    return sums;
}

} // namespace ns3::sew
