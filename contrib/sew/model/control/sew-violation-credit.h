// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace ns3::sew
{

/// What is left of a budget for violations, in periods of nothing but violations.
class ViolationCredit
{
  public:
    /// Counts a period in which a share `budget` of the frames was allowed to violate; 1 is no
    /// budget. Returns how many times its usual weight a violation has now.
    double Advance(double budget, uint32_t frames, uint32_t violations)
    {
        if (budget == 1)
        {
            return 1;
        }
        // Without credit a violation weighs e^3 times the usual. Each `unit` of credit takes off a
        // factor of e. Credit is capped, so that a long calm does not pay for a long storm.
        const double unit = std::min(1 + m_allowance / 100, 10.0);
        if (frames > 0)
        {
            m_allowance += budget;
            m_credit += budget - static_cast<double>(violations) / frames;
            m_credit = std::min(m_credit, 12 * unit);
        }
        return std::exp(std::min(3 - m_credit / unit, 10.0));
    }

  private:
    double m_allowance = 0; ///< the budget so far
    double m_credit = 0;
};

} // namespace ns3::sew
