// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-cut-network.h"
#include "sew-measure-protocol.h"
#include "sew-network-output.h"
#include "sew-picture.h"

#include "ns3/sew-codec.h"

#include <optional>

namespace ns3::sew
{

/// One network at one input size, on which pictures are tried with each cut and codec.
class TrialBench
{
  public:
    /// What became of one picture.
    struct Outcome
    {
        std::vector<Detection> detections;
        size_t bytes = 0;
        std::vector<double> seconds; ///< of encoding and decoding; if untouched, of each part
    };

    /// A picture that has been through the untouched network.
    struct Pass
    {
        CameraFrame frame;
        TensorMap tensors; ///< of all cuts
        Outcome outcome;
    };

    /// Loads the network, and tries the picture both whole and in parts.
    TrialBench(const NetworkRequest& network, const MeasureRequest& request, const cv::Mat& sample);

    const NetworkOutput& GetOutput() const
    {
        return *m_output;
    }

    /// It changes with all that an untouched result depends on, besides the picture.
    size_t GetHash() const
    {
        return m_hash;
    }

    /// The most by which an output of the parts differed from the whole network's, over the
    /// largest.
    double GetDifference() const
    {
        return m_difference;
    }

    /// Those that the network was read from.
    const std::set<std::filesystem::path>& GetFiles() const
    {
        return m_files;
    }

    Pass RunUntouched(const cv::Mat& picture);

    /// Encodes and decodes the cut with this place among the network's, and runs the rest.
    Outcome RunCoded(const Pass& pass, size_t place, const Codec& codec);

  private:
    void Load(const NetworkRequest& network, const MeasureRequest& request, const cv::Mat& sample);
    TensorMap ToInput(const cv::Mat& pixels) const;

    std::vector<std::vector<std::string>> m_cuts;
    std::vector<int64_t> m_shape; ///< of the input
    int m_type = 0;
    bool m_planar = true; ///< its channels come before its rows
    cv::Size m_size;
    cv::Scalar m_mean = cv::Scalar::all(0);
    cv::Scalar m_deviation = cv::Scalar::all(1);
    std::optional<CutNetwork> m_network;
    std::optional<NetworkOutput> m_output;
    std::set<std::filesystem::path> m_files;
    size_t m_hash = 0;
    double m_difference = 0;
};

} // namespace ns3::sew
