// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <algorithm>

namespace ns3::sew
{

/// Bounds what a controller spends on trying configurations that it is in doubt about.
class TryPurse
{
  public:
    /// Sets aside a share of a period's cost, times `zeal`.
    void Save(double cost, double zeal)
    {
        m_content += SHARE * cost * zeal;
    }

    /// Ends a period that cost so much more than the safe choice would have.
    void Settle(double extra)
    {
        if (m_periodsOwed > 0)
        {
            m_content -= std::max(0.0, extra);
            --m_periodsOwed;
        }
        m_content = std::min(m_content, 1.0);
    }

    /// Whether it can pay for a try that may lose `stake`, and for the changes there and back.
    bool CanPay(double stake, double penalties) const
    {
        return std::min(MOST_STAKE, stake) + penalties < m_content;
    }

    /// The next period is a try. Its last frames and the way back fall in the period after.
    void StartTry()
    {
        m_periodsOwed = 2;
    }

  private:
    static constexpr double SHARE = 0.015;

    /// A try needs no more than this, so that none is out of reach for good.
    static constexpr double MOST_STAKE = 0.25;

    double m_content = 0;
    int m_periodsOwed = 0;
};

} // namespace ns3::sew
