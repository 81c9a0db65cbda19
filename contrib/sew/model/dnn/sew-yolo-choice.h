// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-network.h"

namespace ns3::sew
{

/// Some of the built-in YOLOv5 networks. The lists have plus signs or commas between their items.
struct YoloChoice
{
    std::string models = "yolov5n";
    std::string imageSizes = "640"; ///< each is one side, or HEIGHTxWIDTH
    std::string codecs = "none";
    uint64_t classes = 80;
    SettingNames names{}; ///< for messages
};

/// Whether the text is such a list of models.
bool IsYoloList(const std::string& text);

/// Each model at each size. Accuracies and codecs are known for 80 classes at the sizes at which
/// yolov5n was measured, and any other codec is an Error.
std::vector<Network> ChooseYolos(const YoloChoice& choice);

} // namespace ns3::sew
