// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-training-job.h"

#include "ns3/log.h"
#include "ns3/sew-cluster-generator.h"
#include "ns3/sew-error.h"
#include "ns3/sew-indexed-random.h"
#include "ns3/sew-learner-registry.h"
#include "ns3/sew-roster.h"

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewTrainingJob");

uint64_t
TrainingJob::DrawSeed()
{
    IndexedRandom random;
    random.AssignStreams(Roster::Get().GetTrainingStream());
    return random.Below(uint64_t{1} << 52, 0);
}

std::string
TrainingJob::Complete(bool learns)
{
    if (learns && static_cast<double>(settings.memory) > device.memoryBytes)
    {
        Fail(settings.NameOf("memory"),
             " is more than the device's ",
             device.memoryBytes / 1e6,
             " MB");
    }
    settings.swap = learns && settings.GetMethod().Supports(LearnerMethod::SWAP);
    if (!data)
    {
        NS_LOG_INFO("generating data");
        data = std::make_shared<DataSet>(
            ClusterGenerator(std::max<uint64_t>(2, settings.k), 10, 0, settings.seed)
                .Store(200'000));
    }
    if (test || !learns || !settings.GetFamily().Takes(LearnerFamily::LABELS))
    {
        return "";
    }
    auto [rest, held, byClass] = data->HoldOut();
    test = std::make_shared<DataSet>(std::move(held));
    data = std::make_shared<DataSet>(std::move(rest));
    return byClass ? "the last fifth of each class" : "the last fifth";
}

Score
TrainingJob::Evaluate(const std::string& model)
{
    if (!m_thinned)
    {
        const auto& rows = test ? test : data;
        m_thinned =
            rows->GetRows() > scoreRows ? std::make_shared<DataSet>(rows->Thin(scoreRows)) : rows;
    }
    return TrainedModel::Parse(model, "the model")->Evaluate(*m_thinned, settings.threads);
}

} // namespace ns3::sew
