// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-lloyd-fitter.h"

namespace ns3::sew
{

/// Merges the cheapest pairs until k clusters are left. Returns the squared error that it adds.
double MergeDown(LearningContext& context, Clusters& clusters, size_t k);

/// Gives each of the clusters with the most error a twin, a little way off.
void SplitWorst(LearningContext& context, Clusters& clusters, size_t count);

/// The most clusters that SearchCentres holds at a time.
size_t CountSearchClusters(size_t k);

constexpr int SEARCH_ROUNDS = 16;

/**
 * K centres for rows in memory, without the local optima that Lloyd's algorithm stops in. It starts
 * with too many centres and merges them. Then, while that helps, it splits the worst clusters or
 * seeds new ones, and merges the closest.
 */
Clusters SearchCentres(LearningContext& context,
                       LloydFitter& lloyd,
                       const TiledRows& rows,
                       size_t k,
                       const Storage<double>& nearest,
                       int rounds = SEARCH_ROUNDS);

/// The squared error that the cheapest merge would add; infinite for one cluster.
double GetMergeCost(LearningContext& context, const Clusters& clusters);

} // namespace ns3::sew
