// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-training-runs.h"

#include "ns3/rng-seed-manager.h"
#include "ns3/sew-cluster-generator.h"
#include "ns3/sew-scenario.h"

namespace ns3::sew
{

SharedData
GenerateClusters(uint64_t rows, double separation, uint64_t seed, size_t clusters, size_t features)
{
    return std::make_shared<DataSet>(
        ClusterGenerator(clusters,
                         features,
                         separation,
                         RandomBits(RngSeedManager::GetRun(), seed + 1))
            .Store(rows));
}

std::string
MemoryFor(double rows, size_t columns, double ratio)
{
    return ToText(std::round(rows * static_cast<double>(columns) * 8 / ratio)) + "B";
}

void
RunTraining(Series& series,
            const std::string& name,
            const SharedData& data,
            const Options::Texts& options)
{
    Scenario scenario;
    scenario.SetTrainingData(data);
    scenario.Set("fps", "0")
        .Set("wifi", "1Gbps")
        .Set("cell", "1Gbps")
        .Set("trainThreads", "1")
        .Set("trainScoreRows", "200000");
    for (const auto& [option, value] : options)
    {
        scenario.Set(option, value);
    }
    for (const auto& [key, value] : scenario.Run().metrics)
    {
        series[Concat(name, '.', key)].push_back(value);
    }
}

} // namespace ns3::sew
