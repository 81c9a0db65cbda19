// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "report/sew-report.h"
#include "sew-paper-request.h"

#include "ns3/sew-options.h"

namespace ns3::sew
{

/// Links on which every policy is compared.
struct World
{
    std::string name;  ///< starts the names of its files
    std::string title; ///< stands on the figure
    Options::Texts options;
    bool fluid = true; ///< the oracle knows only the future of fluid links
};

/// Adds a table of every policy in this world, and a figure of violations against energy. Returns
/// the table.
Table ComparePolicies(const World& world, const PaperRequest& request, Report& report);

/// Refuses a folder in which a file of the world of this name could not be replaced.
void ClaimComparisonFiles(const std::string& world, const PaperRequest& request, Report& report);

} // namespace ns3::sew
