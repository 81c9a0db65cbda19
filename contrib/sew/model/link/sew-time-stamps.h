// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace ns3::sew
{

/// The seconds since 1970 of a date and time with the year first, such as
/// 2024-05-03T10:16:30.5+02:00 or 2019.12.14_10.16.30; or those since midnight of a time such as
/// 10:16:30.
std::optional<double> ReadClock(std::string_view text);

/// Turns stamps that never fall into the lengths of their rows, and returns the median gap. Rows
/// with one stamp share its time equally, and the last stamp lasts for that gap.
double StampsToLengths(std::vector<double>& stamps);

/// The lower median.
double Median(std::vector<double> values, double ifNone);

} // namespace ns3::sew
