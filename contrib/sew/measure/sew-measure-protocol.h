// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

// What `sew measure` and the program sew-measure tell each other, as CBOR.

#include "ns3/sew-measurement.h"

#include <map>
#include <nlohmann/json.hpp>

namespace ns3::sew
{

/// One model at one input size.
struct NetworkRequest
{
    std::string path;
    std::vector<int64_t> inputShape;
    std::map<size_t, std::vector<std::string>> cuts; ///< the tensors that cross each; 0 is first
};

struct MeasureRequest
{
    std::vector<NetworkRequest> networks;
    std::string images; ///< a folder
    std::string labels; ///< empty, to score against the first network's untouched output
    std::vector<std::string> codecs; ///< without none
    std::vector<double> mean;        ///< of red, green and blue; empty for the usual one
    std::vector<double> deviation;
    std::string store;      ///< the file that keeps finished work
    std::string detections; ///< a file for the first network's untouched ones, or empty
    std::string profile;    ///< the file that the command will write
    unsigned jobs = 1;
    int progressDescriptor = -1;
};

struct MeasureResult
{
    std::string kind; ///< yolov5, yolov8 or classifier
    size_t images = 0;
    size_t resumed = 0;     ///< those that the store had already
    size_t unlabelled = 0;  ///< those without a file of labels
    size_t classesSeen = 0; ///< among the labels, or what stands for them
    double difference = 0;  ///< between the cut networks' outputs and the whole ones', at most
    std::vector<Measurement> networks;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NetworkRequest, path, inputShape, cuts)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MeasureRequest,
                                   networks,
                                   images,
                                   labels,
                                   codecs,
                                   mean,
                                   deviation,
                                   store,
                                   detections,
                                   profile,
                                   jobs,
                                   progressDescriptor)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CodedCut,
                                   cut,
                                   codec,
                                   bytes,
                                   bytesDeviation,
                                   encodeSeconds,
                                   decodeSeconds,
                                   accuracy,
                                   lossInterval)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Measurement, accuracy, interval, coded, cuts, seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MeasureResult,
                                   kind,
                                   images,
                                   resumed,
                                   unlabelled,
                                   classesSeen,
                                   difference,
                                   networks)

} // namespace ns3::sew
