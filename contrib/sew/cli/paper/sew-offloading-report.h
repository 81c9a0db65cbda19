// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "report/sew-report.h"
#include "sew-paper-request.h"

namespace ns3::sew
{

/// Refuses a folder in which one of this part's files could not be replaced.
void ClaimOffloadingFiles(const PaperRequest& request, Report& report);

/// Repeats the experiment of Kambale et al. Returns the table of results.
Table ReportOffloading(const PaperRequest& request, Report& report);

} // namespace ns3::sew
