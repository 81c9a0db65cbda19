// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-options.h"
#include "ns3/sew-summary.h"
#include "ns3/sew-training-helper.h"

namespace ns3::sew
{

/// Turns --train and its options into a helper.
class TrainingSetup
{
  public:
    /// Reads or generates the data, unless the script gives it.
    TrainingSetup(Options& options, std::shared_ptr<const DataSet> data);

    /// Installs it on a wearer who joins at this time.
    Ptr<Application> Install(const ApplicationContainer& wearer, const Time& joined);

    /// What it has read, by role.
    const std::map<std::string, InputRecord>& GetInputs() const
    {
        return m_inputs;
    }

  private:
    void ReadSettings(Options& options, bool learns, const DeviceProfile& device);
    void ReadData(Options& options, bool learns);
    void ReadTestRows(Options& options, const std::string& path);

    TrainingHelper m_helper;
    TrainingSettings m_settings;
    Time m_start;
    std::shared_ptr<const DataSet> m_data;
    std::map<std::string, InputRecord> m_inputs;
};

} // namespace ns3::sew
