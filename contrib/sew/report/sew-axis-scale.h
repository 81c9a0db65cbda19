// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sweep/sew-axis.h"

#include "ns3/sew-table.h"

#include <cmath>
#include <limits>

namespace ns3::sew
{

/// One of an axis's values, as figures name it.
std::string LabelOfValue(const Axis& axis, size_t index);

/// An axis as it is drawn: by rising number, or else in the order given. A place is an index into
/// that order.
struct AxisScale
{
    const Axis& axis;
    std::vector<Measure> measures;
    std::vector<size_t> order; ///< for each place, the index of its value

    explicit AxisScale(const Axis& drawn);

    bool IsNumeric() const
    {
        return !measures.empty();
    }

    /// Its name and unit, as a gnuplot string.
    std::string GetLabel() const;

    /// The value's number, or else its place.
    double At(size_t place) const;

    /// The value's number, or else its name.
    Table::Cell GetCell(size_t place) const;

    /// The command that marks at most 12 numbers or 40 names, at their places or at their numbers.
    std::string GetTics(char which, bool byPlace) const;
};

/// The least and the greatest of some numbers.
struct ValueSpan
{
    double low = INFINITY;
    double high = std::numeric_limits<double>::lowest();

    void Add(double value);

    /// "[LOW:HIGH]", wider by this share at each end, and kept apart so that gnuplot can draw it.
    std::string ToRange(double margin) const;
};

} // namespace ns3::sew
