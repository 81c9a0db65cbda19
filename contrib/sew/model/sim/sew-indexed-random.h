// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-hash-random.h"

namespace ns3::sew
{

/**
 * Random numbers looked up by index: SplitMix64, keyed from an ns-3 stream. The draw for a frame or
 * a trace row is the same whichever others a policy asks for, and those never asked for are free.
 */
class IndexedRandom
{
  public:
    /// Takes one stream. Without this call, ns-3 assigns one at the first draw.
    int64_t AssignStreams(int64_t stream);

    /// Uniform between 0 and 1, both excluded.
    double Uniform(uint64_t index)
    {
        if (!m_used)
        {
            DrawKey();
        }
        return RandomUniform(m_key, index);
    }

    /// A whole number below `count`.
    uint64_t Below(uint64_t count, uint64_t index)
    {
        return static_cast<uint64_t>(Uniform(index) * static_cast<double>(count));
    }

    /// Exponential with mean 1.
    double Exponential(uint64_t index)
    {
        return -std::log(Uniform(index));
    }

    /// Whether anything has been drawn: if not, the seed had no effect.
    bool WasUsed() const
    {
        return m_used;
    }

  private:
    void DrawKey();

    int64_t m_stream = -1;
    uint64_t m_key = 0;
    bool m_used = false;
};

} // namespace ns3::sew
