// SPDX-License-Identifier: GPL-2.0-or-later

// Training and inference on one processor. Whichever comes second suffers, unless the controller
// answers by offloading. It writes train-beside.csv and train-beside.png in this folder.

#include "ns3/sew-atomic-file.h"
#include "ns3/sew-scenario.h"

#include <iostream>

using namespace ns3;

namespace
{
/// Offloads while Wi-Fi is fast enough to meet the deadline, or while local frames are late anyway.
class Reactive : public sew::Controller
{
  public:
    static TypeId GetTypeId()
    {
        static TypeId tid =
            TypeId("Reactive").SetParent<sew::Controller>().AddConstructor<Reactive>();
        return tid;
    }

  private:
    sew::Action DoDecide(const sew::Observation& seen) override
    {
        const bool crowdedOut =
            seen.config == 1 && seen.frames > 0 && seen.violations == seen.frames;
        return Prefer(seen.wifi.bps > 550e6 || crowdedOut ? 2 : 1);
    }
};

NS_OBJECT_ENSURE_REGISTERED(Reactive);

constexpr const char* PLOT = R"gnuplot(set terminal pngcairo size 1100,400 font 'Sans,12'
set output 'train-beside.png'
set datafile separator ','
set style data histograms
set style fill solid 0.9 noborder
set grid ytics
set xrange [-0.6:2.6]
set yrange [0:*]
set xlabel 'Priority'
set label 'synthetic data and Wi-Fi' at screen 0.99,0.03 right font ',9'
set multiplot layout 1,3 margins 0.07,0.99,0.2,0.87 spacing 0.08
set key at screen 0.5,0.98 center top maxrows 1
array labels[3] = ['Frame violations (%)', 'Training time (s)', 'Energy of frames and training (J)']
do for [panel=1:3] {
    set ylabel labels[panel]
    plot 'train-beside.csv' skip 1 using (column(1+panel)):xtic(1) lc '#0072b2' title 'Always local', \
         '' skip 1 using (column(4+panel)) lc '#d55e00' title 'Reactive controller'
    unset key; unset label
}
unset multiplot
)gnuplot";
} // namespace

int
main(int argc, char* argv[])
try
{
    std::string table = "priority,local_violations_percent,local_train_s,local_j,reactive_"
                        "violations_percent,reactive_train_s,reactive_j\n";
    for (const char* priority : {"separate", "inference", "training"})
    {
        table += priority;
        for (const char* controller : {"fixed:1", "Reactive"})
        {
            sew::Scenario scenario;
            scenario.SetDefault("train", "gmm")
                .SetDefault("trainMethod", "incremental")
                .SetDefault("trainMemory", "4MB");
            scenario.SetDefault("trainSeparation", "-0.2")
                .SetDefault("trainRows", "400000")
                .SetDefault("duration", "300s");
            scenario.SetDefault("trainPriority", priority).SetDefault("controller", controller);
            CommandLine commandLine(__FILE__);
            scenario.Parse(commandLine, argc, argv);
            const sew::Summary summary = scenario.Run();
            table += sew::Concat(',',
                                 100 * summary.Get("violation_rate"),
                                 ',',
                                 summary.Get("train_seconds"),
                                 ',',
                                 summary.Get("energy_compute_j") + summary.Get("energy_radio_j") +
                                     summary.Get("train_energy_j"));
        }
        table += '\n';
    }
    std::cout << table << std::flush;
    sew::WriteFile("train-beside.csv", table);
    sew::WriteFile("train-beside.gp", PLOT);
    return std::system("gnuplot train-beside.gp") == 0 ? 0 : 1;
}

catch (const sew::Error& error)
{
    return error.Report();
}
