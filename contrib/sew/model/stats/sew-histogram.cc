// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-histogram.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace ns3::sew
{

void
Histogram::Add(double value)
{
    // A double's exponent and leading mantissa bits are a logarithmic scale already.
    const double clamped = std::clamp(value, 1e-6, 1e13);
    uint64_t bits = 0;
    std::memcpy(&bits, &clamped, sizeof bits);
    Bucket& bucket = GetOctave(
        (bits >> 52) - (1023 + LEAST_EXPONENT))[(bits >> (52 - BUCKET_BITS)) % (1 << BUCKET_BITS)];
    ++bucket.count;
    bucket.sum += value;
    ++m_count;
}

void
Histogram::Merge(const Histogram& other)
{
    for (size_t index = 0; index < m_octaves.size(); ++index)
    {
        if (!other.m_octaves[index])
        {
            continue;
        }
        Octave& octave = GetOctave(index);
        for (size_t i = 0; i < octave.size(); ++i)
        {
            octave[i].count += (*other.m_octaves[index])[i].count;
            octave[i].sum += (*other.m_octaves[index])[i].sum;
        }
    }
    m_count += other.m_count;
}

double
Histogram::GetQuantile(double share) const
{
    const double rank = std::max(1.0, std::ceil(share * static_cast<double>(m_count) - 1e-9));
    double seen = 0;
    for (const auto& octave : m_octaves)
    {
        for (size_t i = 0; octave && i < octave->size(); ++i)
        {
            const auto count = static_cast<double>((*octave)[i].count);
            seen += count;
            if (seen >= rank)
            {
                return (*octave)[i].sum / count;
            }
        }
    }
    return NAN;
}

Histogram::Octave&
Histogram::GetOctave(size_t index)
{
    if (!m_octaves[index])
    {
        m_octaves[index] = std::make_unique<Octave>();
    }
    return *m_octaves[index];
}

} // namespace ns3::sew
