// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-offloading-report.h"

#include "sew-offloading-figures.h"
#include "sew-policy-comparison.h"

#include "ns3/sew-error.h"
#include "ns3/sew-profile-file.h"

namespace ns3::sew
{

namespace
{

constexpr const char* MEASURED_WIFI = "wifi_campus_231115-193217.txt";
constexpr const char* MEASURED_CELL = "mi_0120_ul_udp_150_2.csv";

void
ReportRadios(PaperRequest request, Report& report)
{
    request.runs = request.radioRuns;
    report.AddHeading("Offloading on simulated radios");
    report.AddParagraph(
        "Wi-Fi is 802.11ax among the paper's nine networks, and the glasses pace out to 15 m from "
        "the "
        "phone. 5G is NR at 28 GHz, and the phone walks out to 100 m from the mast, with 3GPP's "
        "shadowing and a line of sight that breaks and returns. Both are at burst level. "
        "Controllers "
        "see measured rates, and pay for their probes.");
    ComparePolicies({"radios",
                     "On burst-level Wi-Fi and 5G",
                     {{"links", "burst"},
                      {"wifi", "80211ax"},
                      {"wifiNeighbours", "8"},
                      {"wifiDistance", "15m"},
                      {"wifiWalk", "1.4m/s"},
                      {"cell", "nr"},
                      {"cellDistance", "100m"},
                      {"cellWalk", "1.4m/s"},
                      {"cellSight", "random"},
                      {"cellShadowing", "true"}},
                     false},
                    request,
                    report);
}
} // namespace

void
ClaimOffloadingFiles(const PaperRequest& request, Report& report)
{
    report.GetFolder().Claim(ListFigureFiles({"figure2a-5g",
                                              "figure2b-wifi",
                                              "figure2c-cloud",
                                              "figure3a-reward",
                                              "figure3b-latency",
                                              "figure3c-energy"}));
    report.GetFolder().Claim({"table1-configurations.csv"});
    ClaimComparisonFiles("offloading", request, report);
    ClaimComparisonFiles("radios", request, report);
    if (request.Find(MEASURED_WIFI) && request.Find(MEASURED_CELL))
    {
        ClaimComparisonFiles("measured", request, report);
    }
}

Table
ReportOffloading(const PaperRequest& request, Report& report)
{
    const OffloadingExperiment experiment = RunOffloadingExperiment(request);
    report.AddHeading("Offloading");
    report.AddParagraph(
        "After Kambale, Sedghani, Filippini, Verticale and Ardagna, Runtime Management of "
        "Artificial Intelligence Applications for Smart Eyewears, 2023.");
    report.AddParagraph(
        experiment.synthetic
            ? "These results come from synthetic traces with the real ones' quantiles and "
              "autocorrelation. Give --data for the real ones."
            : "The 5G trace is the paper's own (Narayanan et al., SIGCOMM 2021). Its Wi-Fi trace "
              "is unpublished: this one is the first 3,000 records of the data set that it cites "
              "(Wilhelmi, ITU AI/ML Challenge 2021), scaled to a peak of 1,500 Mbit/s. Those "
              "records are simulated deployments in file order, not a time series.");
    Table results =
        ComparePolicies({"offloading",
                         experiment.synthetic ? "On synthetic traces" : "On the paper's data sets",
                         experiment.links},
                        request,
                        report);
    report.AddParagraph(
        Concat("The paper reports ",
               PUBLISHED_VIOLATION_PERCENT,
               "% violations. The exponential schedule follows its text, which gives no decay "
               "constant. Staying local never violates, so read each violation rate together with "
               "its energy."));
    report.AddTable("table1-configurations",
                    "Table 1. The six configurations of YOLOv5.",
                    ToTable(SplitProfile::Paper()));
    for (Figure& figure : MakeOffloadingFigures(experiment))
    {
        report.AddFigure(std::move(figure));
    }

    ReportRadios(request, report);

    report.AddHeading("Offloading on measured time series");
    const auto wifi = request.Find(MEASURED_WIFI);
    const auto cell = request.Find(MEASURED_CELL);
    if (wifi && cell)
    {
        report.AddParagraph(
            "Wi-Fi is 200 s of 802.11ac on a campus (Solis, Lv), scaled to a peak of 1,500 Mbit/s. "
            "5G is the uplink on a mmWave walk (Narayanan et al., SIGCOMM 2021). "
            "Both are replayed by the paper's rule.");
        ComparePolicies({"measured",
                         "On measured time series",
                         {{"wifi", wifi->string()},
                          {"wifiPeak", "1500Mbps"},
                          {"cell", cell->string()},
                          {"cellColumn", "7"},
                          {"cellUnit", "Mbps"}}},
                        request,
                        report);
    }
    else
    {
        report.AddParagraph(
            Concat("This part needs ", MEASURED_WIFI, " and ", MEASURED_CELL, " under --data."));
    }
    results.columns[0] += experiment.synthetic ? " (synthetic traces)" : "";
    return results;
}

} // namespace ns3::sew
