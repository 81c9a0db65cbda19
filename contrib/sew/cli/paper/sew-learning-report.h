// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "report/sew-report.h"
#include "sew-paper-request.h"

namespace ns3::sew
{

/// Refuses a folder in which one of this part's files could not be replaced.
void ClaimLearningFiles(Report& report);

/// Repeats the experiments in Boukhobza's slides. Returns the table of headline results.
Table ReportLearning(const PaperRequest& request, Report& report);

} // namespace ns3::sew
