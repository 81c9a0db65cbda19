// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <array>
#include <cstdint>
#include <memory>

namespace ns3::sew
{

/// Percentiles of positive values in constant memory, within 0.4%, and exact for a repeated value.
class Histogram
{
  public:
    /// Takes a value from 1e-6 to 1e13; others count in the first or last bucket.
    void Add(double value);

    /// Adds another's values.
    void Merge(const Histogram& other);

    /// The least value that this share of all values does not exceed; NaN if there are none.
    double GetQuantile(double share) const;

  private:
    struct Bucket
    {
        uint64_t count = 0;
        double sum = 0;
    };

    static constexpr int BUCKET_BITS = 8;
    static constexpr int LEAST_EXPONENT = -20;
    using Octave = std::array<Bucket, 1 << BUCKET_BITS>;

    Octave& GetOctave(size_t index);

    std::array<std::unique_ptr<Octave>, 64> m_octaves;
    uint64_t m_count = 0;
};

} // namespace ns3::sew
