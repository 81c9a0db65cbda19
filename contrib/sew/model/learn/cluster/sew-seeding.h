// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-lloyd-fitter.h"

namespace ns3::sew
{

/// k-means++, which adds to the clusters until there are k. Each centre is the best of `trials`
/// draws. `nearest` has room for a value for each row.
Clusters SeedCentres(LearningContext& context,
                     const TiledRows& rows,
                     size_t k,
                     size_t trials,
                     const Storage<double>& nearest,
                     Clusters clusters = {});

/// The trials that Arthur and Vassilvitskii suggest for greedy seeding.
size_t UsualTrials(size_t k);

} // namespace ns3::sew
