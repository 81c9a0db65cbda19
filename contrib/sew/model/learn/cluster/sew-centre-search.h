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

/**
 * K centres for rows in memory, without the local optima that Lloyd's algorithm stops in. It starts
 * with too many centres and merges them. Then, while that helps, it splits the worst clusters and
 * merges the closest.
 */
Clusters SearchCentres(LearningContext& context,
                       LloydFitter& lloyd,
                       const TiledRows& rows,
                       size_t k,
                       const Storage<double>& nearest,
                       int rounds = 12);

/// Moves centres to the strays, where they save more than merging two clusters costs. True if it
/// did.
bool AdoptStrays(LearningContext& context, Clusters& clusters, std::vector<Eigen::VectorXd> strays);

/// The squared error that the cheapest merge would add; infinite for one cluster.
double GetMergeCost(LearningContext& context, const Clusters& clusters);

} // namespace ns3::sew
