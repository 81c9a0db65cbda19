// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/application-container.h"
#include "ns3/object-factory.h"
#include "ns3/sew-training-application.h"

namespace ns3::sew
{

/// Installs training on glasses. Left as it is, it trains K-means on generated data.
class TrainingHelper
{
  public:
    /// Sets an attribute of the TrainingApplication, such as Deadline.
    void SetAttribute(const std::string& name, const AttributeValue& value);

    /// Sets the learner. Its seed is replaced by one from RngRun and the wearer's number, and a
    /// method that can swap does so beyond its memory.
    void SetSettings(const TrainingSettings& settings);

    /// Sets the board, whose figures turn counted work into time and energy.
    void SetDevice(DeviceProfile device);

    /// Sets the rows to train on, which all wearers share.
    void SetData(std::shared_ptr<const DataSet> data);

    /// Sets the rows to score on. Without them, a forest holds out a fifth of the data.
    void SetTestData(std::shared_ptr<const DataSet> data);

    /// Sets the most rows that a model is scored on. It is 20,000 until then.
    void SetScoreRows(uint64_t rows);

    /// Installs one application on each wearer's glasses.
    ApplicationContainer Install(const ApplicationContainer& wearers);

    /// Which rows the last Install has held out, in words; empty if none.
    const std::string& GetHeldOut() const
    {
        return m_heldOut;
    }

  private:
    /// For a setter, after which the job must be completed again.
    TrainingJob& Change();

    ObjectFactory m_application{"ns3::sew::TrainingApplication"};
    TrainingJob m_job;
    std::shared_ptr<TrainingJob> m_completed; ///< null until an Install needs it
    std::string m_heldOut;
};

} // namespace ns3::sew
