// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-run-options.h"

namespace ns3::sew
{

namespace
{
void
AddHopOptions(std::vector<OptionSpec>& specs, const std::string& hop, const std::string& delay)
{
    const std::string file = "a trace file as --" + hop;
    const std::string trace = "a trace as --" + hop;
    specs.insert(
        specs.end(),
        {
            {hop, "a rate such as 800Mbps, a trace file, or synthetic (default)"},
            {hop + "Column", "the trace's column of rates, by name or number from 1", file},
            {hop + "Unit", "that column's unit: bps, kbps, Mbps, Gbps, MB/s, ...", file},
            {hop + "Time",
             "the column of time stamps, or none for one row a second",
             file + ", and --preset=stream"},
            {hop + "Rows", "use only the first so many rows", file},
            {hop + "Peak", "scale the trace so that its largest value is this rate", trace},
            {hop + "Delay",
             "one-way delay (stream: " + delay + "; paper: 0)",
             "a rate or a trace as --" + hop},
        });
}
} // namespace

std::vector<OptionSpec>
RunOptions()
{
    const std::string learner = "a controller that learns";
    std::vector<OptionSpec> specs{
        {"preset", "stream (default) or paper"},
        {"steps", "stop after this many decisions (paper: 250000)"},
        {"duration", "stop after this much time (stream: 600s)"},
        {"warmup", "time left out of the summary (default: none)"},
        {"fps", "frames a second (stream: 20; paper: 1)"},
        {"deadline", "a frame that takes longer is a violation (default: 50ms)"},
        {"timeout", "a frame unfinished after this long is dropped (default: 1s)"},
        {"users", "wearers, who share both hops and the cloud (default: 1)"},
        {"profile",
         "the configurations: paper (default)",
         "a scenario whose script has not set the profile"},
        {"tensorScale", "multiplies every tensor's size (default: 1)"},
        {"resultSize", "a result on its way back (stream: 1kB; paper: 0)"},
        {"controller", "q-learning (default), fixed:N, or a TypeId name"},
        {"learningRate", "visits (default) or exponential", "--controller=q-learning, not frozen"},
        {"loadPolicy", "start from what this file holds", learner},
        {"savePolicy", "save what the controller has learnt to this file", learner},
        {"freeze", "neither learn nor explore", learner, true},
        {"controlPeriod", "time between decisions (stream: 1s; paper: 0, before every frame)"},
        {"violationPeriod", "after a violation, decide this long after the last decision"},
        {"observe", "the rates that the controller sees: measured (stream) or true (paper)"},
        {"probeSize", "sent to measure a link that was idle (default: 100kB)", "measured rates"},
    };
    AddHopOptions(specs, "wifi", "0.5ms");
    AddHopOptions(specs, "cell", "5ms");
    specs.insert(
        specs.end(),
        {
            {"replay", "after a trace's end: loop (stream) or perturb (paper)", "a trace"},
            {"randomStart", "start each trace at a random row", "a trace", true},
            {"phoneSpeed", "how many times faster the phone is than the profile's (default: 1)"},
            {"phoneLoad", "the share of the phone's time that other jobs take (default: 0)"},
            {"cloudWorkers", "jobs that the cloud runs at once (default: 1)"},
            {"cloudLoad", "the share of the cloud's time that other jobs take (default: 0)"},
            {"cloudTime", "exponential (default) or constant"},
            {"out", "the folder for summary.json"},
            {"frames", "also write frames.csv", "--out", true},
        });
    return specs;
}

} // namespace ns3::sew
