// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-lloyd-fitter.h"

namespace ns3::sew
{

/**
 * Improves centres where a sample is too thin to place them, as in many dimensions. It runs
 * mini-batches of fresh rows over so many passes, with 50% more centres at first. Their
 * memory starts short, so that noise carries them out of local optima, and the extra ones are
 * merged away. `rows` is overwritten.
 */
void AnnealCentres(LearningContext& context,
                   LloydFitter& lloyd,
                   RowLoader& loader,
                   TiledRows& rows,
                   Clusters& clusters,
                   double passes);

} // namespace ns3::sew
