// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-clock.h"
#include "ns3/sew-error.h"
#include "ns3/sew-table-reader.h"

namespace ns3::sew
{

/// What else is known of a column's dates.
struct DateHints
{
    bool stamps = false; ///< time does not run backwards, and only the time between rows counts
    DateOrder usual = DateOrder::UNKNOWN; ///< to take if the file allows it
};

/// The order of the dates in these columns, whose cells are joined; UNKNOWN if they need none. It
/// reads as much of the file as that takes, and asks for `setting` if several give different
/// results.
DateOrder ChooseDateOrder(const TableReader& table,
                          const std::vector<size_t>& columns,
                          DateHints hints,
                          const std::string& setting,
                          Questions& questions);

} // namespace ns3::sew
