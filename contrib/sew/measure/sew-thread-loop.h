// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sweep/sew-progress.h"

#include <functional>

namespace ns3::sew
{

/// Runs the work for each index on so many threads. Of several failures, that with the lowest index
/// is thrown.
void RunOnThreads(size_t threads,
                  size_t count,
                  Progress&& progress,
                  const std::function<void(size_t)>& work);

} // namespace ns3::sew
