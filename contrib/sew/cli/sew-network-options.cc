// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-network-options.h"

#include "sweep/sew-process.h"

#include "ns3/sew-error.h"
#include "ns3/sew-graph-file.h"
#include "ns3/sew-line-reader.h"
#include "ns3/sew-option-names.h"

#include <boost/algorithm/string/predicate.hpp>
#include <iostream>
#include <nlohmann/json.hpp>

namespace ns3::sew
{

namespace
{
std::string
ImportOnnx(const std::string& path, const std::string& inputShape, Options& options)
{
    const auto importer = BesideProgram("sew-onnx");
    if (!exists(importer))
    {
        Fail("this build cannot read ONNX; install libonnx-dev and libprotobuf-dev, and build "
             "again");
    }
    const Ending ending = RunProgram({importer, path, inputShape, options.GetText("tensorShape")});
    if (!ending.failure.empty())
    {
        Fail(path, ": ", ending.GetCause());
    }
    return ending.out;
}

double
GetDeviceSeconds(Options& options, const std::string& option)
{
    const double seconds = options.GetQuantity(option, Dimension::TIME).value_or(0);
    if (seconds > 1000)
    {
        Fail("--", option, " is at most 1000s");
    }
    return seconds;
}

double
GetDeviceSpeed(Options& options, const std::string& option, double usual)
{
    const double speed = *options.GetQuantity(option, Dimension::NUMBER, ToText(usual));
    if (!(speed > 0 && speed <= 1e9))
    {
        Fail("--", option, " must be above 0 and at most 1e9");
    }
    return speed;
}
} // namespace

void
PrintWithNotes(const nlohmann::ordered_json& result)
{
    for (const std::string note : result.at("notes"))
    {
        std::cerr << "sew: " << note << '\n';
    }
    std::cout << result.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) << '\n';
}

SettingNames
NameSplitOptions()
{
    return OptionNames().ForMessages(
        {{"flopsOf", "flops"}, {"layerSeconds", "times"}, {"maxTensorBytes", "maxTensor"}});
}

std::vector<OptionSpec>
AddNetworkOptions(std::vector<OptionSpec> specs, const std::string& timed)
{
    const std::string untimed = "a device that --" + timed + " does not cover";
    specs.insert(
        specs.end(),
        {{"inputShape",
          "for dynamic inputs: 1x3x224x224, or NAME:1x3x224x224,...",
          "an ONNX model"},
         {"tensorShape",
          "for tensors whose size is unknown: NAME:100x256x7x7,...",
          "an ONNX model"},
         {"flops",
          "of a layer, or of each of a kind: NAME:N,OPERATOR:N,...",
          "a model from a file"},
         {"glassesGflops", "the glasses' rate in GFLOP/s (default: 435)", untimed},
         {"phoneGflops", "the phone's (default: 579)", untimed},
         {"cloudGflops", "the cloud's (default: 2897)", untimed},
         {"glassesFixed", "time that the glasses take for any frame, such as 20ms (default: 0)"},
         {"phoneFixed", "the same for a frame that reaches the phone"},
         {"cloudFixed", "and the cloud"},
         {"glassesPerMbOut", "time that the glasses take for each MB that they send (default: 0)"},
         {"phonePerMbIn", "the same for what the phone receives"},
         {"phonePerMbOut", "and sends"},
         {"cloudPerMbIn", "and for what the cloud receives"},
         {"codingSpeed",
          "how many times faster than the measuring machine the devices code (default: 1)",
          "a codec"}});
    return specs;
}

std::filesystem::path
GetProfilePath(Options& options, const std::string& command)
{
    std::filesystem::path out = options.GetText("out");
    if (std::error_code ignored; !out.has_filename() || is_directory(out, ignored))
    {
        Fail("sew ", command, " needs --out=FILE");
    }
    return out;
}

LayerGraph
LoadGraph(const std::string& path, const std::string& inputShape, Options& options)
{
    std::map<std::string, double> flops;
    for (const std::string& item : SplitList(options.GetText("flops"), ','))
    {
        const size_t colon = item.rfind(':');
        flops[item.substr(0, colon)] =
            ParseQuantity(item.substr(colon + 1), Dimension::NUMBER, "--flops=OPERATOR:N");
    }
    return ParseGraph(boost::iends_with(path, ".onnx") ? ImportOnnx(path, inputShape, options)
                                                       : LineReader(path).ReadRest(),
                      path,
                      flops,
                      NameSplitOptions());
}

void
ReadDeviceOptions(Options& options, Network& network)
{
    SplitSettings& settings = network.settings;
    settings.names = NameSplitOptions();
    for (size_t device = 0; device < SPLIT_DEVICES.size(); ++device)
    {
        const std::string name = SPLIT_DEVICES[device];
        if (settings.layerSeconds[device].empty())
        {
            settings.flopRates[device] =
                1e9 * GetDeviceSpeed(options, name + "Gflops", settings.flopRates[device] / 1e9);
        }
        settings.overheads[device] = {
            GetDeviceSeconds(options, name + "Fixed"),
            name == "glasses" ? 0 : GetDeviceSeconds(options, name + "PerMbIn") / 1e6,
            name == "cloud" ? 0 : GetDeviceSeconds(options, name + "PerMbOut") / 1e6};
    }
    if (!network.measurement.coded.empty())
    {
        settings.codingSpeed = GetDeviceSpeed(options, "codingSpeed", 1);
    }
}

} // namespace ns3::sew
