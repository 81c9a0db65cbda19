// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-training-application.h"
#include "ns3/sew-wearer.h"

namespace ns3::sew
{

/// Puts the training that the options describe on every user's glasses, and reports on it.
class TrainingHelper
{
  public:
    /// Reads or generates the data, unless the script gives it. It takes one random stream.
    TrainingHelper(Options& options, std::shared_ptr<const DataSet> data, int64_t stream);

    Ptr<TrainingApplication> Install(const Wearer& wearer, const Time& origin);

    /// Adds each user's metrics, their mean, and the inputs.
    void Summarise(Summary& summary) const;

  private:
    void ReadSettings(Options& options, bool learns);
    void ReadData(Options& options, bool learns);
    void ReadTestRows(Options& options, const std::string& path);
    /// `thinned` gets the rows to score on, when the first user needs them.
    Metrics GetMetrics(TrainingApplication& application, std::optional<DataSet>& thinned) const;

    TrainingSettings m_settings;
    DeviceProfile m_device;
    ObjectFactory m_factory;
    Time m_start;
    std::shared_ptr<const DataSet> m_data;
    std::optional<DataSet> m_heldOut; ///< to score on, if not the rows trained on
    uint64_t m_scoreRows = 0;
    std::map<std::string, InputRecord> m_inputs;
    std::vector<Ptr<TrainingApplication>> m_applications;
};

} // namespace ns3::sew
