// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-data-set.h"
#include "ns3/sew-table-reader.h"

namespace ns3::sew
{

/// Opens a learner's text table. It is an Error if that is in another format, or if neither the
/// file, the request nor the model shows whether the first row is names.
TableReader OpenDataTable(const std::string& path, const DataRequest& request);

} // namespace ns3::sew
