// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-series.h"

#include "ns3/sew-data-set.h"
#include "ns3/sew-options.h"

#include <array>
#include <memory>

namespace ns3::sew
{

using SharedData = std::shared_ptr<const DataSet>;

/// Of the generated clusters, as in the slides.
inline constexpr std::array SEPARATIONS{-0.2, 0.0, 0.2};

/// Gaussian clusters, which depend on RngRun as well as on the seed.
SharedData GenerateClusters(uint64_t rows,
                            double separation,
                            uint64_t seed,
                            size_t clusters = 10,
                            size_t features = 10);

/// The memory that holds one `ratio`-th of so many rows of doubles.
std::string MemoryFor(double rows, size_t columns, double ratio);

/// Trains with inference off, and appends each of the summary's metrics to the list "NAME.METRIC".
void RunTraining(Series& series,
                 const std::string& name,
                 const SharedData& data,
                 const Options::Texts& options);

} // namespace ns3::sew
