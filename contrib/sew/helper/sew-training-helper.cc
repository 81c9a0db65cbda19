// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-training-helper.h"

#include "ns3/log.h"
#include "ns3/sew-offload-helper.h"

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewTrainingHelper");

TrainingJob&
TrainingHelper::Change()
{
    m_completed = nullptr;
    return m_job;
}

void
TrainingHelper::SetAttribute(const std::string& name, const AttributeValue& value)
{
    Change();
    m_application.Set(name, value);
}

void
TrainingHelper::SetSettings(const TrainingSettings& settings)
{
    Change().settings = settings;
}

void
TrainingHelper::SetDevice(DeviceProfile device)
{
    Change().device = std::move(device);
}

void
TrainingHelper::SetData(std::shared_ptr<const DataSet> data)
{
    Change().data = std::move(data);
}

void
TrainingHelper::SetTestData(std::shared_ptr<const DataSet> data)
{
    Change().test = std::move(data);
}

void
TrainingHelper::SetScoreRows(uint64_t rows)
{
    Change().scoreRows = rows;
}

ApplicationContainer
TrainingHelper::Install(const ApplicationContainer& wearers)
{
    ApplicationContainer applications;
    for (const Wearer& wearer : FindWearers(wearers))
    {
        NS_LOG_INFO("training for wearer " << wearer.ledger->GetUser());
        const auto application = m_application.Create<TrainingApplication>();
        if (!m_completed || m_completed->settings.seed != TrainingJob::DrawSeed())
        {
            m_completed = std::make_shared<TrainingJob>(m_job);
            m_completed->settings.seed = TrainingJob::DrawSeed();
            m_heldOut =
                m_completed->Complete(application->GetPlace() == TrainingApplication::GLASSES);
        }
        application->Setup(m_completed, wearer.glasses);
        wearer.glasses->GetNode()->AddApplication(application);
        applications.Add(application);
    }
    return applications;
}

} // namespace ns3::sew
