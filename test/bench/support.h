// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/core-module.h"
#include "ns3/sew-module.h"

#include <benchmark/benchmark.h>
#include <ctime>
#include <filesystem>
#include <fstream>

namespace ns3::sew
{

/// The CPU seconds that the action takes.
template <typename Action>
double
CpuSeconds(Action action)
{
    const std::clock_t start = std::clock();
    action();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

inline void
EmptyEvent(int left)
{
    if (left > 0)
    {
        Simulator::Schedule(TimeStep(1), &EmptyEvent, left - 1);
    }
}

/// The cheapest event that ns-3 has: alone in the queue, it only schedules the next.
inline double
SecondsPerEmptyEvent()
{
    constexpr int EVENTS = 2'000'000;
    EmptyEvent(EVENTS);
    const double seconds = CpuSeconds(Simulator::Run);
    Simulator::Destroy();
    return seconds / EVENTS;
}

struct Usage
{
    double seconds = 0;
    double megabytes = 0; ///< peak resident
};

/// Runs the command in a scratch folder under GNU time. A child of this process would inherit its
/// peak memory.
inline Usage
RunSew(const std::string& arguments)
{
    setenv("SEW_BUILD", SEW_BINARY_DIR, 1);
    const std::string command =
        R"(mkdir -p "$SEW_BUILD/bench" && cd "$SEW_BUILD/bench" && /usr/bin/time -o usage -f '%e %M' ../bin/sew )";
    if (std::system((command + arguments + " >output").c_str()) != 0)
    {
        Fail("sew ", arguments, " failed");
    }
    Usage usage;
    std::ifstream(SEW_BINARY_DIR "/bench/usage") >> usage.seconds >> usage.megabytes;
    usage.megabytes *= 1024 / 1e6;
    return usage;
}

/// The CPU seconds that a frame takes in this scenario, set-up included.
inline double
SecondsPerFrame(const Options::Texts& options)
{
    double frames = 0;
    const double seconds = CpuSeconds([&] {
        Scenario scenario;
        for (const auto& [name, value] : options)
        {
            scenario.Set(name, value);
        }
        frames = scenario.Run().Get("frames");
    });
    return seconds / frames;
}

} // namespace ns3::sew
