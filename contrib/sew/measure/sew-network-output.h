// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <opencv2/core.hpp>
#include <string>
#include <vector>

namespace ns3::sew
{

/// An object that was found or labelled, or a picture's class.
struct Detection
{
    uint16_t category = 0;
    float score = 1;
    cv::Rect2d box{}; ///< in shares of the picture's sides; empty for a picture's class
};

/// What a network's first output means.
class NetworkOutput
{
  public:
    /// Works that out from its shape. It is an Error if it is no detector's or classifier's.
    NetworkOutput(const std::vector<int64_t>& shape, cv::Size input);

    /// yolov5, yolov8 or classifier.
    std::string GetKind() const;

    bool IsDetector() const
    {
        return m_boxes > 0;
    }

    size_t GetClasses() const
    {
        return m_classes;
    }

    /// The best class; or the best 100 boxes after non-maximum suppression, best first. `picture`
    /// is where the picture lies in the input.
    std::vector<Detection> Read(const float* values, const cv::Rect2d& picture) const;

    /// It is an Error if a detector's scores are not from 0 to 1.
    void CheckScores(const float* values) const;

  private:
    float At(const float* values, size_t box, size_t field) const
    {
        return values[box * m_boxStep + field * m_fieldStep];
    }

    size_t m_classes = 0;
    size_t m_boxes = 0;
    size_t m_firstClass = 4; ///< its field; 5 where a score for any object comes first
    size_t m_boxStep = 0;
    size_t m_fieldStep = 0;
};

/// The area that two boxes share, over that which they cover.
double GetOverlap(const cv::Rect2d& a, const cv::Rect2d& b);

} // namespace ns3::sew
