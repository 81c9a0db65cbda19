// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-learning-report.h"

#include "sew-learning-experiments.h"

#include "ns3/sew-error.h"

namespace ns3::sew
{

void
ClaimLearningFiles(Report& report)
{
    report.GetFolder().Claim(ListFigureFiles({"kmeans-io", "gmm", "forest", "deadline-energy"}));
    report.GetFolder().Claim({"kmeans-io-table.csv",
                              "gmm-table.csv",
                              "forest-table.csv",
                              "deadline-table.csv",
                              "learning-results.csv"});
}

Table
ReportLearning(const PaperRequest& request, Report& report)
{
    report.AddHeading("Learning on the device");
    report.AddParagraph(
        Concat("After Boukhobza's slides on K-MLIO, PIGMMaLION, RaFIO and EK-means. The algorithms "
               "run for real; times and joules come from their counted work and a model of the "
               "board, many of whose figures are assumed. ",
               request.full ? ""
                            : "The data sets are smaller than the published ones, at the same "
                              "ratios to memory; --full runs the large sizes."));
    Table headlines{{"result", "published", "ours", "stream"}};
    ReportIoShare(request, report, headlines);
    ReportMixtures(request, report, headlines);
    ReportForests(request, report, headlines);
    ReportDeadlines(request, report, headlines);
    report.AddTable(
        "learning-results",
        "The published results, ours for the same method, and ours for stream in its place.",
        headlines);
    return headlines;
}

} // namespace ns3::sew
