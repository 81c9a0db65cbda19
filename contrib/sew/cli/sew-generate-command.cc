// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-commands.h"

#include "ns3/sew-atomic-file.h"
#include "ns3/sew-cluster-generator.h"
#include "ns3/sew-error.h"
#include "ns3/sew-training-options.h"

namespace ns3::sew
{

int
GenerateCommand(const Arguments& arguments)
{
    Options options(
        {{"out", "a .npy file, or else CSV"},
         {"rows", "(default: 100000)"},
         {"features", "(default: 10)"},
         {"k", "clusters (default: 10)"},
         {"separation", "from -1 to 1; at 0, neighbours' central 95% just touch (default: 0)"},
         {"labels", "add each row's cluster as the last column", "", true},
         {"seed", "(default: 1)"}});
    ParseCommand("sew generate --out=FILE", 0, options, arguments);
    const std::filesystem::path out = options.GetText("out");
    if (out.empty())
    {
        Fail("sew generate needs --out=FILE");
    }
    const uint64_t rows = *options.GetCount("rows", 1, 1e12, "100000");
    const size_t features = *options.GetCount("features", 1, 1000, "10");
    const size_t width = features + (options.GetFlag("labels") ? 1 : 0);
    ClusterGenerator generator(*options.GetCount("k", 2, 10'000, "10"),
                               features,
                               ToNumber(options.GetText("separation", "0")).value_or(NAN),
                               *options.GetCount("seed", 0, UINT64_MAX, "1"),
                               NameGeneratorOptions(""));
    AtomicFile file(out);
    const bool npy = out.extension() == ".npy";
    file.Write(npy ? MakeNpyHeader(rows, width) : "");
    std::vector<double> row(features + 1);
    for (uint64_t i = 0; i < rows; ++i)
    {
        row[features] = static_cast<double>(generator.Draw(row.data()));
        if (npy)
        {
            file.Write({reinterpret_cast<const char*>(row.data()), width * sizeof(double)});
        }
        for (size_t j = 0; !npy && j < width; ++j)
        {
            file.Write(ToText(row[j]) + (j + 1 < width ? ',' : '\n'));
        }
    }
    file.Commit();
    return 0;
}

} // namespace ns3::sew
