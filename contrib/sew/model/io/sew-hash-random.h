// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <cmath>
#include <cstdint>

namespace ns3::sew
{

/// The index-th 64 random bits of the sequence with this key: SplitMix64, by random access.
inline uint64_t
RandomBits(uint64_t key, uint64_t index)
{
    uint64_t bits = key + index * 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

/// The same as a number between 0 and 1, both excluded.
inline double
RandomUniform(uint64_t key, uint64_t index)
{
    return (static_cast<double>(static_cast<int64_t>(RandomBits(key, index) >> 12)) + 0.5) *
           0x1p-52;
}

/// Draws in sequence. The standard library's distributions differ between implementations.
class RandomSequence
{
  public:
    /// A seed gives the same bits on every host.
    explicit RandomSequence(uint64_t seed)
        : m_key(RandomBits(seed, 1))
    {
    }

    /// The next 64.
    uint64_t Bits()
    {
        return RandomBits(m_key, m_index++);
    }

    /// Between 0 and 1, both excluded.
    double Uniform()
    {
        return RandomUniform(m_key, m_index++);
    }

    /// Uniform from 0 to `count` - 1.
    uint64_t Below(uint64_t count)
    {
        return static_cast<uint64_t>(Uniform() * static_cast<double>(count));
    }

    /// With mean 0 and variance 1. It takes two draws.
    double Normal()
    {
        const double radius = std::sqrt(-2 * std::log(Uniform()));
        return radius * std::cos(2 * M_PI * Uniform());
    }

  private:
    uint64_t m_key;
    uint64_t m_index = 0;
};

} // namespace ns3::sew
