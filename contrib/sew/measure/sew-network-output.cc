// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-network-output.h"

#include "ns3/sew-error.h"

#include <algorithm>

namespace ns3::sew
{

namespace
{
constexpr float LEAST_SCORE = 0.001F;
constexpr double MOST_OVERLAP = 0.6;
constexpr size_t MOST_BOXES = 100;
constexpr const char* NEITHER =
    "it is neither a YOLOv5- or YOLOv8-style detector nor a classifier: ";

/// Whether so many boxes are this many for each cell of YOLO's three or four grids.
bool
FillsGrids(int64_t boxes, int64_t each, cv::Size input)
{
    const int64_t area = input.area();
    const int64_t cells = area / 64 + area / 256 + area / 1024;
    return boxes == each * cells || boxes == each * (cells + area / 4096);
}

struct BoxCandidate
{
    float score;
    uint32_t box;
    uint16_t category;

    bool operator<(const BoxCandidate& other) const
    {
        return std::tie(score, other.box, other.category) < std::tie(other.score, box, category);
    }
};
} // namespace

NetworkOutput::NetworkOutput(const std::vector<int64_t>& shape, cv::Size input)
{
    std::vector<int64_t> sides;
    std::copy_if(shape.begin(), shape.end(), std::back_inserter(sides), [](int64_t side) {
        return side != 1;
    });
    if (sides.size() == 1)
    {
        m_classes = sides[0];
    }
    else if (sides.size() == 2 && shape.size() <= 3)
    {
        const bool rows = FillsGrids(sides[0], 1, input) || FillsGrids(sides[0], 3, input) ||
                          (sides[0] > sides[1] && !FillsGrids(sides[1], 1, input));
        const int64_t boxes = sides[rows ? 0 : 1];
        const int64_t fields = sides[rows ? 1 : 0];
        const bool anchored = FillsGrids(boxes, 3, input) || (rows && !FillsGrids(boxes, 1, input));
        // Six fields in a short list are corners, a score and a class, from a network's own NMS.
        const bool finished = rows && fields == 6 && boxes <= 300 && !FillsGrids(boxes, 3, input);
        m_firstClass = anchored ? 5 : 4;
        if (finished)
        {
            Fail("its output of shape [",
                 ListOf(shape),
                 "] seems to have been through NMS; export it without");
        }
        m_classes = std::max<int64_t>(0, fields - static_cast<int64_t>(m_firstClass));
        m_boxes = boxes;
        m_boxStep = rows ? fields : 1;
        m_fieldStep = rows ? 1 : boxes;
    }
    if (m_classes == 0 || m_classes > UINT16_MAX)
    {
        Fail(NEITHER, "its first output has the shape [", ListOf(shape), ']');
    }
}

std::string
NetworkOutput::GetKind() const
{
    return !IsDetector() ? "classifier" : m_firstClass == 5 ? "yolov5" : "yolov8";
}

void
NetworkOutput::CheckScores(const float* values) const
{
    for (size_t box = 0; box < m_boxes; ++box)
    {
        for (size_t field = 4; field < m_firstClass + m_classes; ++field)
        {
            if (const float score = At(values, box, field); !(score > -1e-3 && score < 1.001))
            {
                Fail(NEITHER, "its first output has ", score, " where a score from 0 to 1 belongs");
            }
        }
    }
}

std::vector<Detection>
NetworkOutput::Read(const float* values, const cv::Rect2d& picture) const
{
    if (!IsDetector())
    {
        return {{static_cast<uint16_t>(std::max_element(values, values + m_classes) - values)}};
    }
    std::vector<BoxCandidate> candidates;
    for (uint32_t box = 0; box < m_boxes; ++box)
    {
        const float any = m_firstClass == 5 ? At(values, box, 4) : 1;
        for (size_t category = 0; any > LEAST_SCORE && category < m_classes; ++category)
        {
            if (const float score = any * At(values, box, m_firstClass + category);
                score > LEAST_SCORE)
            {
                candidates.push_back({score, box, static_cast<uint16_t>(category)});
            }
        }
    }
    std::vector<Detection> kept;
    std::make_heap(candidates.begin(), candidates.end());
    for (auto end = candidates.end(); end != candidates.begin() && kept.size() < MOST_BOXES; --end)
    {
        std::pop_heap(candidates.begin(), end);
        const BoxCandidate& best = end[-1];
        const double width = At(values, best.box, 2);
        const double height = At(values, best.box, 3);
        const cv::Rect2d box((At(values, best.box, 0) - width / 2 - picture.x) / picture.width,
                             (At(values, best.box, 1) - height / 2 - picture.y) / picture.height,
                             width / picture.width,
                             height / picture.height);
        if (std::none_of(kept.begin(), kept.end(), [&](const Detection& other) {
                return other.category == best.category && GetOverlap(other.box, box) > MOST_OVERLAP;
            }))
        {
            kept.push_back({best.category, best.score, box});
        }
    }
    for (Detection& detection : kept)
    {
        detection.box &= cv::Rect2d(0, 0, 1, 1);
    }
    return kept;
}

double
GetOverlap(const cv::Rect2d& a, const cv::Rect2d& b)
{
    const double shared = (a & b).area();
    return shared > 0 ? shared / (a.area() + b.area() - shared) : 0;
}

} // namespace ns3::sew
