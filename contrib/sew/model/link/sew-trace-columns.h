// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-table-reader.h"
#include "ns3/sew-trace-file.h"

namespace ns3::sew
{

/// The rate unit that a text states, as in "uplink_Mbps"; empty if none.
std::string RateUnitIn(const std::string& name);

bool IsGNetTrack(const TableReader& table);

/// The unit that a column's name or the table's format states; empty if none.
std::string RateUnitOf(const TableReader& table, size_t column);

/// The seconds in the time unit that a column's name ends with, as in "time_ms".
std::optional<double> TimeUnitIn(const std::string& name);

std::optional<size_t> ChooseTimeColumn(const TableReader& table, const TraceRequest& request);

/// An Error names the candidates if there are several.
size_t ChooseRateColumn(const TableReader& table,
                        const TraceRequest& request,
                        std::optional<size_t> time);

} // namespace ns3::sew
