// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-network-output.h"

namespace ns3::sew
{

/// A detection, judged against its picture's labels.
struct Finding
{
    float score = 0;
    uint16_t category = 0;
    uint16_t hits = 0; ///< a bit for each overlap of 0.50, 0.55 ... 0.95 at which it is right
};

/// Matches detections, which come best first, with labels by COCO's rule.
std::vector<Finding> Judge(const std::vector<Detection>& detections,
                           const std::vector<Detection>& labels,
                           bool boxes);

/// An accuracy, and the same with each of up to 30 groups of the pictures left out.
struct Accuracy
{
    double all = NAN;
    std::vector<double> without;

    /// How much lower the other is.
    Accuracy operator-(const Accuracy& other) const;

    /// Half of the 95% interval, by the jackknife.
    double GetInterval() const;
};

/// Sums findings up to COCO's mAP 50-95, or to the share of right classes.
class Scorer
{
  public:
    explicit Scorer(const NetworkOutput& output);

    /// Takes the next picture, with the class of each of its labels.
    void Add(const std::vector<Finding>& findings, const std::vector<uint16_t>& labels);

    /// It is NaN if there are no labels.
    Accuracy Finish();

    /// Those that have a label.
    size_t CountLabelledClasses() const;

  private:
    static constexpr size_t GROUPS = 30;

    struct Ranked
    {
        float score;
        uint16_t hits;
        uint16_t group;
    };

    struct Category
    {
        std::vector<Ranked> findings;
        std::array<uint32_t, GROUPS + 1> labels{}; ///< if that group is left out, or none
    };

    double Get(size_t leftOut) const;
    static double GetAveragePrecision(const Category& category, size_t leftOut);

    bool m_boxes;
    std::vector<Category> m_categories;
    size_t m_pictures = 0;
};

} // namespace ns3::sew
