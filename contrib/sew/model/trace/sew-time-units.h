// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-unit-names.h"

#include <vector>

namespace ns3::sew
{

/// Whether stamps such as 101659 and 101700 could be the digits of a clock, or of a date and hour.
bool LookLikeDigits(const std::vector<double>& stamps);

/// The unit of stamps that state none, where their size leaves no doubt.
std::optional<Unit> InferTimeUnit(const std::vector<double>& stamps);

/// The words of a title or comment that put stamps in another unit than seconds, if any. It may
/// well speak of a walk of ten minutes, too.
std::string FindStampWords(const std::string& text);

/// Those that give rows another length than a second.
std::string FindRowWords(const std::string& text);

/// The median of the last 100,000 rises from one stamp to the next, or 1 if there is none.
double MedianGap(const std::vector<double>& stamps);

/// The lower median.
double Median(std::vector<double> values, double ifNone);

} // namespace ns3::sew
