// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "support.h"

#include <nlohmann/json.hpp>

namespace ns3::sew
{

using Matrix = std::vector<std::vector<double>>;

/// Saves rows as a .npy file of doubles.
inline void
WriteNpy(const std::string& path, const Matrix& rows)
{
    std::string bytes = MakeNpyHeader(rows.size(), rows[0].size());
    for (const auto& row : rows)
    {
        bytes.append(reinterpret_cast<const char*>(row.data()), row.size() * sizeof(double));
    }
    WriteFile(path, bytes);
}

/// Unit normal blobs of these sizes in order, 30 apart on a grid in the plane, each with its number
/// last.
inline Matrix
Blobs(const std::vector<size_t>& sizes)
{
    RandomSequence random(7);
    Matrix rows;
    for (size_t blob = 0; blob < sizes.size(); ++blob)
    {
        const size_t line = blob / 3;
        for (size_t i = 0; i < sizes[blob]; ++i)
        {
            rows.push_back({30.0 * static_cast<double>(blob % 3) + random.Normal(),
                            30.0 * static_cast<double>(line) + random.Normal(),
                            static_cast<double>(blob)});
        }
    }
    return rows;
}

/// The JSON that a command prints, which must succeed.
inline nlohmann::json
Printed(const std::string& command)
{
    const Exit run = Shell(command);
    EXPECT_EQ(run.status, 0) << command << '\n' << run.err;
    return nlohmann::json::parse(run.out);
}

/// Trains into the file `model`, and adds its score on `test` to what the training printed.
inline nlohmann::json
Trained(const std::string& arguments, const std::string& test = "data.npy")
{
    auto result = Printed("sew train --out=model " + arguments);
    result.update(Printed("sew predict model --score " + test));
    return result;
}

/// Every method of K-means and mixtures, with a budget that cuts tens of thousands of rows into
/// chunks.
inline std::vector<std::string>
ClusterMethods()
{
    std::vector<std::string> methods{"kmeans --method=classic",
                                     "gmm --method=classic",
                                     "kmeans --method=k-mlio --memory=150kB",
                                     "kmeans --memory=150kB"};
    for (const char* method : {"stream", "pigmmalion", "partial", "incremental"})
    {
        for (const char* covariance : {"full", "diagonal"})
        {
            methods.push_back(
                Concat("gmm --memory=150kB --method=", method, " --covariance=", covariance));
        }
    }
    return methods;
}

} // namespace ns3::sew
