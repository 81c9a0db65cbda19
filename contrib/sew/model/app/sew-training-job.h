// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-device-profile.h"
#include "ns3/sew-trained-model.h"
#include "ns3/sew-training.h"

#include <memory>
#include <optional>

namespace ns3::sew
{

/// What wearers train, on which board, and what their models are scored on.
class TrainingJob
{
  public:
    /// A seed for the learners, from RngRun.
    static uint64_t DrawSeed();

    /// Generates 200,000 rows if there is no data. If the glasses learn, by a method that knows its
    /// own rows by heart, and there are no test rows, it holds some out, and returns which.
    std::string Complete(bool learns);

    /// Scores the bytes of a model's file.
    Score Evaluate(const std::string& model);

    TrainingSettings settings; ///< each wearer adds its number to the seed
    DeviceProfile device = DeviceProfile::Get("glasses");
    std::shared_ptr<const DataSet> data;
    std::shared_ptr<const DataSet> test; ///< null to score on `data`
    uint64_t scoreRows = 20'000;         ///< the most that are scored

  private:
    std::shared_ptr<const DataSet> m_thinned;
};

} // namespace ns3::sew
