// SPDX-License-Identifier: GPL-2.0-or-later

// A libFuzzer target for the readers of traces, profiles, layer times and layer graphs. An Error
// is a good answer; a crash, another exception or an unsound result is not.

#include "ns3/sew-error.h"
#include "ns3/sew-graph-file.h"
#include "ns3/sew-profile-file.h"
#include "ns3/sew-trace-file.h"
#include "ns3/sew-yolo.h"

#include <algorithm>
#include <cmath>
#include <sys/mman.h>
#include <unistd.h>

namespace
{

using namespace ns3::sew;

void
CheckTrace(const RateTrace& trace)
{
    const auto sound = [](double value) { return value >= 0 && std::isfinite(value); };
    if (trace.rates.empty() || !std::all_of(trace.rates.begin(), trace.rates.end(), sound) ||
        !std::all_of(trace.seconds.begin(), trace.seconds.end(), sound) ||
        !sound(trace.GetMean()) ||
        (!trace.seconds.empty() && trace.seconds.size() != trace.rates.size()))
    {
        std::abort();
    }
}

template <typename Read>
void
Try(Read read)
{
    try
    {
        read();
    }
    catch (const Error&)
    {
    }
}

} // namespace

extern "C" int
LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    static const int file = memfd_create("input", 0);
    static const std::string path = Concat("/proc/self/fd/", file);
    static const LayerGraph yolo = BuildYolo("yolov5n");
    if (ftruncate(file, 0) != 0 || pwrite(file, data, size, 0) < 0)
    {
        std::abort();
    }
    TraceRequest request;
    request.timed = size % 3 != 0;
    request.column = size % 5 == 0 ? "2" : "";
    request.format = size % 7 == 0 ? "mahimahi" : "";
    Try([&] { CheckTrace(ReadTraceFile(path, request)); });
    FileStamp stamp;
    Try([&] { ReadProfile(path, stamp); });
    SplitSettings settings;
    Try([&] { ReadLayerTimes(path, yolo, settings); });
    Try([&] { ToProfile(FindSplits(ParseGraph({data, data + size}, path))); });
    return 0;
}
