// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <cmath>

namespace ns3::sew
{

/// Of a ratio of powers.
inline double
ToDecibels(double ratio)
{
    return 10 * std::log10(ratio);
}

/// The ratio of powers.
inline double
FromDecibels(double decibels)
{
    return std::exp(decibels * (M_LN10 / 10));
}

/// The power in watts.
inline double
FromDbm(double dbm)
{
    return FromDecibels(dbm - 30);
}

/// A receiver's noise at 290 K, in watts.
inline double
GetNoise(double hertz, double noiseFigureDb)
{
    return 1.3803e-23 * 290 * hertz * FromDecibels(noiseFigureDb);
}

} // namespace ns3::sew
