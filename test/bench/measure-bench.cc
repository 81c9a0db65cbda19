// SPDX-License-Identifier: GPL-2.0-or-later

#include "support.h"

#include <nlohmann/json.hpp>

namespace ns3::sew
{

namespace
{
/// Ten cuts of yolov5n with six codecs on one thread, beside running the whole network for each
/// pair.
void
Measure(benchmark::State& state, const char* codecs)
{
    const std::string peer = SEW_BINARY_DIR "/bin/sew-onnxruntime";
    if (std::getenv("SEW_DATA_DIR") == nullptr || !std::filesystem::exists(peer))
    {
        state.SkipWithError("it needs SEW_DATA_DIR, and a build with sew measure");
        return;
    }
    const auto timeWhole = [] {
        setenv("SEW_BUILD", SEW_BINARY_DIR, 1);
        if (std::system(
                R"("$SEW_BUILD/bin/sew-onnxruntime" "$SEW_DATA_DIR/models/yolov5n.onnx" >"$SEW_BUILD/whole-seconds")") !=
            0)
        {
            Fail("sew-onnxruntime failed");
        }
        return std::stod(ReadFile(SEW_BINARY_DIR "/whole-seconds"));
    };
    while (state.KeepRunning())
    {
        std::filesystem::remove(SEW_BINARY_DIR "/bench/measured-work.sqlite");
        const double before = timeWhole();
        const Usage usage = RunSew(Concat(
            R"(measure "$SEW_DATA_DIR/models/yolov5n.onnx" --images="$SEW_DATA_DIR/images/images" )",
            R"(--labels="$SEW_DATA_DIR/images/labels" --jobs=1 --out=measured.csv --codecs=)",
            codecs));
        const double whole = (before + timeWhole()) / 2;
        const double images =
            nlohmann::json::parse(ReadFile(SEW_BINARY_DIR "/bench/output"))["images"];
        const std::string table = ReadFile(SEW_BINARY_DIR "/bench/measured-accuracy.csv");
        const bool plain = std::string_view(codecs).find("none") != std::string_view::npos;
        const auto pairs =
            static_cast<double>(std::count(table.begin(), table.end(), '\n') - (plain ? 1 : 11));
        state.counters["pairs"] = pairs;
        state.counters["whole_ms"] = 1e3 * whole;
        state.counters["seconds"] = usage.seconds;
        state.counters["megabytes"] = usage.megabytes;
        state.counters["share_of_whole"] = usage.seconds / (images * pairs * whole);
    }
}

BENCHMARK_CAPTURE(Measure, Default, "none,jpeg:75,jpeg:30,int:8,int:4,int:3")->Iterations(1);
BENCHMARK_CAPTURE(Measure, AllLossy, "int:8,int:6,int:5,int:4,int:3,int:2")->Iterations(1);
} // namespace

} // namespace ns3::sew
