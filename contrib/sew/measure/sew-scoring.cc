// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-scoring.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/statistics/univariate_statistics.hpp>

namespace ns3::sew
{

namespace
{
constexpr int OVERLAPS = 10;
constexpr int RECALLS = 101;
} // namespace

std::vector<Finding>
Judge(const std::vector<Detection>& detections, const std::vector<Detection>& labels, bool boxes)
{
    std::vector<Finding> findings;
    std::vector<uint16_t> taken(labels.size());
    std::vector<std::pair<double, size_t>> near;
    for (const Detection& detection : detections)
    {
        near.clear();
        for (size_t i = 0; i < labels.size(); ++i)
        {
            if (labels[i].category == detection.category)
            {
                near.emplace_back(boxes ? GetOverlap(labels[i].box, detection.box) : 1, i);
            }
        }
        std::sort(near.rbegin(), near.rend());
        uint16_t hits = 0;
        for (const auto& [overlap, label] : near)
        {
            for (int level = 0; level < OVERLAPS && overlap >= 0.5 + 0.05 * level; ++level)
            {
                const uint16_t free = (1U << level) & ~hits & ~taken[label];
                hits |= free;
                taken[label] |= free;
            }
        }
        findings.push_back({detection.score, detection.category, hits});
    }
    return findings;
}

Accuracy
Accuracy::operator-(const Accuracy& other) const
{
    Accuracy loss{all - other.all, without};
    std::transform(without.begin(),
                   without.end(),
                   other.without.begin(),
                   loss.without.begin(),
                   std::minus<>());
    return loss;
}

double
Accuracy::GetInterval() const
{
    const auto degrees = static_cast<double>(without.size()) - 1;
    const double half = degrees < 1
                            ? NAN
                            : quantile(boost::math::students_t(degrees), 0.975) *
                                  std::sqrt(degrees * boost::math::statistics::variance(without));
    return std::round(1e6 * half) / 1e6;
}

Scorer::Scorer(const NetworkOutput& output)
    : m_boxes(output.IsDetector()),
      m_categories(output.GetClasses())
{
}

void
Scorer::Add(const std::vector<Finding>& findings, const std::vector<uint16_t>& labels)
{
    const auto group = static_cast<uint16_t>(m_pictures++ % GROUPS);
    for (const Finding& finding : findings)
    {
        m_categories.at(finding.category).findings.push_back({finding.score, finding.hits, group});
    }
    for (const uint16_t category : labels)
    {
        for (size_t leftOut = 0; leftOut <= GROUPS; ++leftOut)
        {
            m_categories.at(category).labels[leftOut] += leftOut == group ? 0 : 1;
        }
    }
}

Accuracy
Scorer::Finish()
{
    for (Category& category : m_categories)
    {
        std::stable_sort(category.findings.begin(),
                         category.findings.end(),
                         [](const Ranked& a, const Ranked& b) { return a.score > b.score; });
    }
    Accuracy accuracy{Get(GROUPS), {}};
    for (size_t group = 0; group < std::min(GROUPS, m_pictures); ++group)
    {
        accuracy.without.push_back(Get(group));
    }
    return accuracy;
}

size_t
Scorer::CountLabelledClasses() const
{
    return std::count_if(m_categories.begin(), m_categories.end(), [](const Category& category) {
        return category.labels[GROUPS] > 0;
    });
}

double
Scorer::Get(size_t leftOut) const
{
    double sum = 0;
    double count = 0;
    for (const Category& category : m_categories)
    {
        if (!m_boxes)
        {
            sum += static_cast<double>(std::count_if(
                category.findings.begin(),
                category.findings.end(),
                [leftOut](const Ranked& each) { return each.hits != 0 && each.group != leftOut; }));
            count += category.labels[leftOut];
        }
        else if (category.labels[leftOut] > 0)
        {
            sum += GetAveragePrecision(category, leftOut);
            ++count;
        }
    }
    return std::round(1e6 * sum / count) / 1e6;
}

double
Scorer::GetAveragePrecision(const Category& category, size_t leftOut)
{
    double sum = 0;
    std::vector<double> precisions; // at each hit
    for (int level = 0; level < OVERLAPS; ++level)
    {
        precisions.clear();
        double seen = 0;
        for (const Ranked& finding : category.findings)
        {
            seen += finding.group == leftOut ? 0 : 1;
            if (finding.group != leftOut && (finding.hits >> level & 1) != 0)
            {
                precisions.push_back(static_cast<double>(precisions.size() + 1) / seen);
            }
        }
        // Each recall counts with the best precision at which it is reached.
        double best = 0;
        size_t hits = precisions.size();
        for (int recall = RECALLS - 1; recall >= 0; --recall)
        {
            while (hits > 0 &&
                   static_cast<double>(hits) / category.labels[leftOut] >= recall * 0.01)
            {
                best = std::max(best, precisions[--hits]);
            }
            sum += best;
        }
    }
    return sum / (OVERLAPS * RECALLS);
}

} // namespace ns3::sew
