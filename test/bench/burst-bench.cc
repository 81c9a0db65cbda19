// SPDX-License-Identifier: GPL-2.0-or-later

#include "support.h"

namespace ns3::sew
{

namespace
{
/// The CPU seconds that SimGrid takes for a tensor and its result.
double
SecondsInSimGrid(int wearers)
{
    const std::string path = SEW_BINARY_DIR "/simgrid-seconds";
    setenv("SEW_BUILD", SEW_BINARY_DIR, 1);
    const std::string command =
        Concat(R"(cd "$SEW_BUILD" && bin/sew-simgrid )", wearers, " >simgrid-seconds");
    if (std::system(command.c_str()) != 0)
    {
        Fail("sew-simgrid failed");
    }
    return std::stod(ReadFile(path));
}

/// A whole frame on a burst-level radio, beside an empty event, SimGrid, and the packet level where
/// this ns-3 has it. A crowd's tensors are smaller, so that it loads the radio as stated.
void
Burst(benchmark::State& state, Options::Texts options)
{
    const int wearers = std::stoi(options.emplace("users", "1").first->second);
    const bool wifi = options.count("wifi") > 0;
    options.insert({{"controller", wifi ? "fixed:2" : "fixed:3"},
                    {"wifi", "100Gbps"},
                    {"cell", "1Gbps"},
                    {"cloudWorkers", "16"}});
    double event = 0;
    double frame = 0;
    double peer = 0;
    while (state.KeepRunning())
    {
        Options::Texts burst = options;
        burst.insert({{"links", "burst"}, {"duration", Concat(10'000 / wearers, 's')}});
        event += SecondsPerEmptyEvent();
        frame += SecondsPerFrame(burst);
        peer += SecondsInSimGrid(wearers);
    }
    const auto iterations = static_cast<double>(state.iterations());
    state.counters["frame_ns"] = 1e9 * frame / iterations;
    state.counters["events_per_frame"] = frame / event;
    state.counters["times_simgrid"] = peer / frame;
    if (wifi)
    {
        options["duration"] = wearers == 1 ? "5s" : "1s";
        state.counters["times_packets"] = SecondsPerFrame(options) / (frame / iterations);
    }
}

/// 200 wearers for an hour, on both radios.
void
BurstMemory(benchmark::State& state)
{
    while (state.KeepRunning())
    {
        const Usage usage = RunSew("run --wifi=80211ax --cell=nr --links=burst --users=200 "
                                   "--controller=fixed:3 --tensorScale=0.02 --fps=2 "
                                   "--cloudWorkers=16 --duration=1h");
        state.counters["megabytes"] = usage.megabytes;
        state.counters["seconds"] = usage.seconds;
    }
}

BENCHMARK_CAPTURE(Burst, Wifi, {{"wifi", "80211ax"}})->Iterations(5);
BENCHMARK_CAPTURE(Burst, WifiFar, {{"wifi", "80211ax"}, {"wifiDistance", "20m"}})->Iterations(5);
BENCHMARK_CAPTURE(Burst, Wifi16, {{"wifi", "80211ax"}, {"users", "16"}, {"tensorScale", "0.4"}})
    ->Iterations(5);
BENCHMARK_CAPTURE(Burst, Nr, {{"cell", "nr"}})->Iterations(5);
BENCHMARK_CAPTURE(Burst,
                  NrStreet,
                  {{"cell", "nr"}, {"cellWalk", "1.4m/s"}, {"cellShadowing", "true"}})
    ->Iterations(5);
BENCHMARK_CAPTURE(Burst, Nr16, {{"cell", "nr"}, {"users", "16"}, {"tensorScale", "0.09"}})
    ->Iterations(5);
BENCHMARK(BurstMemory)->Iterations(1);
} // namespace

} // namespace ns3::sew
