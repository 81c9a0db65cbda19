// SPDX-License-Identifier: GPL-2.0-or-later

#include "learning-support.h"

namespace ns3::sew
{

using testing::ElementsAre;
using testing::HasSubstr;
using Registry = Fixture;

namespace
{
/// The mean of all rows, a hundred rows a step. Its file is that of K-means with one centre.
class MeanLearner : public Learner
{
  public:
    using Learner::Learner;

    bool HasModel() const override
    {
        return m_rows > 0;
    }

    void WriteModel(const ByteSink& sink) const override
    {
        nlohmann::json document = DescribeModel();
        document["centers"].push_back(m_mean);
        sink(Dump(document));
    }

  private:
    bool Plan(uint64_t bytes) override
    {
        return bytes >= sizeof(double) * data.GetBufferSize(1);
    }

    void Train() override
    {
        const Storage<double> row(ledger, data.GetBufferSize(1));
        m_mean.resize(data.GetFeatures());
        while (m_rows < data.GetRows())
        {
            data.Read(m_rows++, 1, row.Get(), work);
            for (size_t j = 0; j < m_mean.size(); ++j)
            {
                m_mean[j] += (row[j] - m_mean[j]) / static_cast<double>(m_rows);
            }
            work.Count(Work::MULTIPLY_ADD, m_mean.size());
            if (m_rows % 100 == 0)
            {
                EndStep();
            }
        }
    }

    std::vector<double> m_mean;
    uint64_t m_rows = 0;
};

/// Labels a row by the side of the mean that its first feature is on.
class SideModel : public TrainedModel
{
  public:
    explicit SideModel(const nlohmann::json& document)
        : TrainedModel(document),
          m_middle(document.at("centers").at(0).at(0))
    {
        m_labels = {"left", "right"};
    }

    double Predict(const DataSet& data,
                   uint32_t /* threads */,
                   const LabelSink& sink) const override
    {
        std::vector<double> row(data.GetBufferSize(1));
        Work uncounted;
        for (uint64_t i = 0; i < data.GetRows(); ++i)
        {
            data.Read(i, 1, row.data(), uncounted);
            const uint32_t side = row[0] > m_middle ? 1 : 0;
            sink(&side, row.data(), 1);
        }
        return 0;
    }

  private:
    double m_middle;
};

LearnerFamily
DescribeSides()
{
    LearnerFamily family{"sides"};
    family.scores = {&Score::ari};
    family.load = [](const nlohmann::json& document, std::string_view /* rest */) {
        return std::make_unique<SideModel>(document);
    };
    family.methods = {{"mean", MakeLearner<MeanLearner>}};
    return family;
}

/// Two blobs with their labels: one at x = 0, and one at x = 30.
DataSet
OpenTwoBlobs()
{
    WriteNpy("data.npy", Blobs({500, 500}));
    return DataSet::Open("data.npy", {false, "3"});
}

Score
TrainAndScore(const DataSet& data, const TrainingSettings& settings)
{
    Training training(data, settings);
    training.Run();
    std::string bytes;
    training.WriteModel([&bytes](std::string_view part) { bytes += part; });
    WriteFile("model", bytes);
    return TrainedModel::Parse(bytes, "model")->Evaluate(data);
}

/// Runs checks in a child process, so that other tests do not meet what they register.
void
CheckApart(void (*checks)())
{
    EXPECT_EXIT((checks(), std::fflush(stdout), std::_Exit(testing::Test::HasFailure() ? 1 : 0)),
                testing::ExitedWithCode(0),
                "");
}
} // namespace

TEST_F(Registry, AScriptAddsAMethod)
{
    CheckApart([] {
        LearnerRegistry::AddMethod("kmeans", {"mean", MakeLearner<MeanLearner>});
        const DataSet data = OpenTwoBlobs();
        EXPECT_NEAR(TrainAndScore(data, {"kmeans", "mean"}).error,
                    TrainAndScore(data, {"kmeans", "classic", 1}).error,
                    1e-6);
        const Summary summary =
            Simulate("--fps=0 --train=kmeans --trainMethod=mean --trainData=data.npy");
        EXPECT_EQ(summary.Get("train_bytes_read"), data.GetBytes());
        EXPECT_GT(summary.Get("train_seconds"), 0);
    });
}

TEST_F(Registry, AScriptAddsAFamily)
{
    CheckApart([] {
        LearnerRegistry::AddFamily(DescribeSides());
        const Score score = TrainAndScore(OpenTwoBlobs(), {"sides", "mean"});
        EXPECT_THAT(LearnerRegistry::GetFamily("sides").Report(score),
                    ElementsAre(testing::Pair("ari", 1)));
        EXPECT_TRUE(std::isnan(score.error));
        EXPECT_EQ(
            Simulate("--fps=0 --train=sides --trainData=data.npy --trainLabel=3").Get("train_ari"),
            1);
    });
    EXPECT_THAT(Shell("sew predict model data.npy").err,
                HasSubstr("its family 'sides' is not one of kmeans, gmm, forest"));
}

TEST_F(Registry, AnEntryThatIsTakenOrIncompleteIsRefused)
{
    const auto addMethod = [](const std::string& family, const LearnerMethod& method) {
        return ErrorOf([&] { LearnerRegistry::AddMethod(family, method); });
    };
    EXPECT_THAT(addMethod("gmm", {"stream", MakeLearner<MeanLearner>}), HasSubstr("already has"));
    EXPECT_THAT(addMethod("gmm", {"mean", nullptr}), HasSubstr("a way to make"));
    EXPECT_THAT(addMethod("svm", {"mean", MakeLearner<MeanLearner>}), HasSubstr("is not one of"));
    LearnerFamily family = DescribeSides();
    family.name = "forest";
    EXPECT_THAT(ErrorOf([&] { LearnerRegistry::AddFamily(family); }), HasSubstr("already"));
    EXPECT_THAT(ErrorOf([] { LearnerRegistry::AddFamily({"sides"}); }), HasSubstr("needs"));
    EXPECT_THAT(LearnerRegistry::ListFamilies(), ElementsAre("kmeans", "gmm", "forest"));
}

TEST_F(Registry, TheDefaultSettingsTrain)
{
    EXPECT_GT(TrainAndScore(ClusterGenerator(10, 10, 0.3, 1).Store(5000), {}).ari, 0.95);
}

TEST_F(Registry, ARefusalNamesTheField)
{
    const DataSet data = OpenTwoBlobs();
    const auto refusal = [&data](const std::function<void(TrainingSettings&)>& change) {
        TrainingSettings settings;
        change(settings);
        return ErrorOf([&] { const Training training(data, settings); });
    };
    EXPECT_THAT(refusal([](auto& s) { s.family = "svm"; }),
                HasSubstr("TrainingSettings::family: 'svm'"));
    EXPECT_THAT(refusal([](auto& s) { s.method = "rafio"; }),
                HasSubstr("TrainingSettings::method: 'rafio'"));
    EXPECT_THAT(refusal([](auto& s) { s.swap = true; }), HasSubstr("TrainingSettings::swap"));
    EXPECT_THAT(refusal([](auto& s) { s.chunks = 2; }), HasSubstr("TrainingSettings::chunks"));
    EXPECT_THAT(refusal([](auto& s) { s.chunks = 0; }), HasSubstr("TrainingSettings::chunks"));
    EXPECT_THAT(refusal([](auto& s) { s.memory = 1; }), HasSubstr("TrainingSettings::memory"));
    EXPECT_THAT(ErrorOf([] {
                    DataSet::Open("data.npy", {false, "9"});
                }),
                HasSubstr("DataRequest::label"));
}

} // namespace ns3::sew
