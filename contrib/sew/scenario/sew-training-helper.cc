// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-training-helper.h"

#include "ns3/sew-cluster-generator.h"
#include "ns3/sew-trained-model.h"
#include "ns3/sew-training-options.h"
#include "ns3/string.h"

namespace ns3::sew
{

TrainingHelper::TrainingHelper(Options& options,
                               std::shared_ptr<const DataSet> data,
                               int64_t stream)
    : m_data(std::move(data))
{
    std::vector<Options::Binding> bindings{{"Place", "trainOn"}};
    StringValue place;
    options.MakeFactory("training", TrainingApplication::GetTypeId(), bindings)
        .Create()
        ->GetAttribute("Place", place);
    const bool learns = place.Get() == "glasses";
    if (learns)
    {
        bindings.insert(bindings.end(),
                        {{"Deadline", "trainDeadline"}, {"Priority", "trainPriority"}});
    }
    m_factory = options.MakeFactory("training", TrainingApplication::GetTypeId(), bindings);
    m_start = FromSeconds(std::min(1e9, *options.GetQuantity("trainStart", Dimension::TIME, "0s")));
    const std::string device = options.GetText("trainDevice", "glasses");
    m_device = DeviceProfile::Get(device);
    if (!DeviceProfile::IsBuiltIn(device))
    {
        m_inputs["device"] = {LineReader(device).Finish()};
    }
    ReadSettings(options, learns);
    IndexedRandom random;
    random.AssignStreams(stream);
    m_settings.seed = random.Below(uint64_t{1} << 52, 0);
    ReadData(options, learns);
}

void
TrainingHelper::ReadSettings(Options& options, bool learns)
{
    const std::string family = options.GetChoice("train", LearnerRegistry::ListFamilies());
    if (!learns)
    {
        m_settings.names = OptionNames{"train"}.ForMessages();
        m_settings.family = family;
        return;
    }
    m_settings = ReadTrainingSettings(
        options,
        family,
        "train",
        {{"k", "10"}, {"trees", "25"}, {"memory", ToText(m_device.memoryBytes / 2) + "B"}});
    if (static_cast<double>(m_settings.memory) > m_device.memoryBytes)
    {
        Fail("--trainMemory is more than the device's ", m_device.memoryBytes / 1e6, " MB");
    }
    m_settings.swap = m_settings.GetMethod().Supports(LearnerMethod::SWAP);
    if (m_settings.GetMethod().Supports(LearnerMethod::CHUNKS))
    {
        m_settings.chunks = *options.GetCount("trainChunks", 1, 1'000'000, "1");
    }
}

void
TrainingHelper::ReadData(Options& options, bool learns)
{
    const bool forest = m_settings.GetFamily().Takes(LearnerFamily::LABELS);
    const std::string path = m_data ? "" : options.GetText("trainData", "generated");
    if (path == "generated")
    {
        const auto separation = ToNumber(options.GetText("trainSeparation", "0")).value_or(NAN);
        const uint64_t features = *options.GetCount("trainFeatures", 1, 1000, "10");
        ClusterGenerator generator(
            std::max<uint64_t>(2, *options.GetCount("trainK", 1, 10'000, "10")),
            features,
            separation,
            m_settings.seed,
            NameGeneratorOptions("train"));
        m_data = std::make_shared<DataSet>(
            generator.Store(*options.GetCount("trainRows", 10, 1e9, "200000")));
    }
    else if (!m_data)
    {
        m_data = std::make_shared<DataSet>(
            DataSet::Open(path, ReadDataRequest(options, {"train"}, forest)));
    }
    const DataSet& all = *m_data;
    m_inputs["train_data"] = {all.GetStamp(),
                              all.GetSchema().Describe(),
                              {{"rows", all.GetRows()}, {"features", all.GetFeatures()}}};
    m_inputs["train_data"].texts["format"] = path == "generated" ? "synthetic" : "";
    if (const std::string test = learns ? options.GetText("trainTest") : ""; !test.empty())
    {
        ReadTestRows(options, test);
    }
    else if (forest && learns)
    {
        // A forest knows its own rows by heart.
        auto [rest, held, byClass] = all.HoldOut();
        m_inputs["train_data"].texts["held_out"] =
            byClass ? "the last fifth of each class" : "the last fifth";
        m_heldOut = std::move(held);
        m_data = std::make_shared<DataSet>(std::move(rest));
    }
    // The user's own test rows all count, unless the user says otherwise.
    const char* usual = m_inputs.count("train_test") > 0 ? "" : "20000";
    m_scoreRows =
        learns ? options.GetCount("trainScoreRows", 100, 1e12, usual).value_or(UINT64_MAX) : 0;
}

void
TrainingHelper::ReadTestRows(Options& options, const std::string& path)
{
    const bool forest = m_settings.GetFamily().Takes(LearnerFamily::LABELS);
    DataRequest request = ReadDataRequest(options, {"trainTest"}, false);
    request.classify = forest;
    request.schema = &m_data->GetSchema();
    if (request.keep.empty() && !m_data->GetStamp().path.empty() && request.schema->names.empty() &&
        request.schema->ignored.empty())
    {
        request.keep = options.GetText("trainKeep"); // the columns have the same numbers
    }
    m_heldOut = DataSet::Open(path, request);
    if (forest && !m_heldOut->HasLabels())
    {
        Fail("--trainTest: ",
             path,
             " has no labels to score the forest on; add them, or name their column in "
             "--trainTestLabel");
    }
    CheckLabels(*m_heldOut, forest ? m_data->ListLabels() : std::vector<std::string>());
    m_inputs["train_test"] = {m_heldOut->GetStamp(), {}, {{"rows", m_heldOut->GetRows()}}};
}

Ptr<TrainingApplication>
TrainingHelper::Install(const Wearer& wearer, const Time& origin)
{
    auto application = m_applications.emplace_back(m_factory.Create<TrainingApplication>());
    TrainingSettings settings = m_settings;
    settings.seed += wearer.ledger->GetUser();
    application->Setup(m_data, settings, m_device, wearer.glasses, wearer.wifi, wearer.cell);
    application->SetStartTime(origin + m_start);
    wearer.glasses->GetNode()->AddApplication(application);
    return application;
}

Metrics
TrainingHelper::GetMetrics(TrainingApplication& application, std::optional<DataSet>& thinned) const
{
    const auto& account = application.GetAccount();
    Score score;
    if (!application.GetModel().empty())
    {
        const DataSet& rows = m_heldOut ? *m_heldOut : *m_data;
        const auto model = TrainedModel::Parse(application.GetModel(), "the model");
        if (!thinned && rows.GetRows() > m_scoreRows)
        {
            thinned = rows.Thin(m_scoreRows);
        }
        score = model->Evaluate(thinned ? *thinned : rows, m_settings.threads);
    }
    Metrics metrics{
        {"train_seconds", account.seconds},
        {"train_energy_j", account.dynamicJoules + account.staticJoules + account.storageJoules},
        {"train_dynamic_j", account.dynamicJoules},
        {"train_static_j", account.staticJoules},
        {"train_storage_j", account.storageJoules},
        {"train_storage_seconds", account.storageSeconds},
        {"train_cycles", std::round(account.cycles)},
        {"train_bytes_read", account.bytesRead},
        {"train_chunks", account.chunks},
        {"train_deadline_met", account.deadlineMet ? 1 : 0},
        {"train_delivered_seconds", account.deliveredSeconds},
        {"upload_bytes", account.uploadBytes},
        {"upload_energy_j", account.uploadJoules}};
    for (const auto& [name, value] : m_settings.GetFamily().Report(score))
    {
        metrics.emplace_back("train_" + name, value);
    }
    return metrics;
}

void
TrainingHelper::Summarise(Summary& summary) const
{
    Metrics total;
    std::optional<DataSet> thinned;
    for (size_t user = 0; user < m_applications.size(); ++user)
    {
        const Metrics metrics = GetMetrics(*m_applications[user], thinned);
        for (size_t i = 0; user > 0 && i < metrics.size(); ++i)
        {
            double& value = total[i].second;
            value = total[i].first == "train_deadline_met"
                        ? std::min(value, metrics[i].second)
                        : value + (metrics[i].second - value) / static_cast<double>(user + 1);
        }
        total = user == 0 ? metrics : total;
        if (!summary.perUser.empty())
        {
            summary.perUser[user].insert(summary.perUser[user].end(),
                                         metrics.begin(),
                                         metrics.end());
        }
    }
    summary.metrics.insert(summary.metrics.end(), total.begin(), total.end());
    summary.inputs.insert(m_inputs.begin(), m_inputs.end());
    summary.options.erase("trainThreads"); // the host's cores are no part of the result
    summary.seedMatters = true;
}

} // namespace ns3::sew
