// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-options.h"

#include <functional>

namespace ns3::sew
{

/**
 * Measures a packet-level hop, and writes a recording that --wifi or --cell can replay on a fluid
 * link. For each row it times tensors of several sizes, and a small message on the way back. No
 * Scenario may exist while it runs.
 */
class HopRecorder
{
  public:
    /// `hop` is "wifi" or "cell".
    explicit HopRecorder(const std::string& hop);

    /// The hop's options from `sew run`, and out, duration, size and settle.
    Options& GetOptions()
    {
        return m_options;
    }

    /// Returns the number of rows. `progress` hears the share that is done.
    size_t Run(const std::function<void(double)>& progress = nullptr);

  private:
    std::string m_hop;
    Options m_options;
};

} // namespace ns3::sew
