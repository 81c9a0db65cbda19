// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-em-fitter.h"

namespace ns3::sew
{

/**
 * Leads a mixture that EM has fitted to the rows out of its local optimum. While that helps, it
 * merges two similar components, splits another, and calls `converge`, which returns the loss. It
 * may give up on a trial that will not get below the goal.
 */
void SearchMixtures(LearningContext& context,
                    EmFitter& em,
                    const TiledRows& rows,
                    Clusters& best,
                    double loss,
                    const std::function<double(Clusters&, double goal)>& converge);

} // namespace ns3::sew
