// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-cut-network.h"

#include "ns3/sew-error.h"

#include <algorithm>
#include <opencv2/core.hpp>

namespace ns3::sew
{

namespace
{
/// All parts share its memory, so that a long chain takes no more than the whole network.
Ort::Env&
GetRuntime()
{
    static Ort::Env* const runtime = [] {
        auto* made = new Ort::Env(ORT_LOGGING_LEVEL_FATAL, "sew"); // it must outlive all tensors
        made->DisableTelemetryEvents();
        made->CreateAndRegisterAllocator(
            Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault),
            Ort::ArenaCfg(0, -1, -1, -1));
        return made;
    }();
    return *runtime;
}

Ort::Session
OpenSession(const onnx::ModelProto& model)
{
    Ort::Env& runtime = GetRuntime();
    Ort::SessionOptions options;
    options.SetIntraOpNumThreads(1);
    options.DisableMemPattern(); // the arena hands back memory that is still in the cache
    options.AddConfigEntry("session.use_env_allocators", "1");
    // That fusion takes each SiLU out of the blocked layout in which convolutions are quick.
    options.AddConfigEntry("optimization.disable_specified_optimizers", "QuickGeluFusion");
    if (model.ByteSizeLong() > INT_MAX)
    {
        Fail("its weights are past the limit of 2 GB in single precision");
    }
    const std::string bytes = model.SerializeAsString();
    return {runtime, bytes.data(), bytes.size(), options};
}

onnx::TypeProto
ToType(const Ort::Value& tensor)
{
    const auto info = tensor.GetTensorTypeAndShapeInfo();
    onnx::TypeProto type;
    type.mutable_tensor_type()->set_elem_type(info.GetElementType());
    onnx::TensorShapeProto& shape = *type.mutable_tensor_type()->mutable_shape();
    for (const int64_t side : info.GetShape())
    {
        shape.add_dim()->set_dim_value(side);
    }
    return type;
}
} // namespace

std::shared_ptr<Ort::Value>
MakeTensor(const std::vector<int64_t>& shape, int type)
{
    return std::make_shared<Ort::Value>(
        Ort::Value::CreateTensor(Ort::AllocatorWithDefaultOptions(),
                                 shape.data(),
                                 shape.size(),
                                 static_cast<ONNXTensorElementDataType>(type)));
}

std::shared_ptr<Ort::Value>
MakeTensorLike(const Ort::Value& other)
{
    const auto info = other.GetTensorTypeAndShapeInfo();
    return MakeTensor(info.GetShape(), info.GetElementType());
}

TensorView
ViewTensor(Ort::Value& tensor)
{
    using Type = onnx::TensorProto;
    static const std::map<int, size_t> widths{{Type::FLOAT, 4},
                                              {Type::DOUBLE, 8},
                                              {Type::BOOL, 1},
                                              {Type::INT8, 1},
                                              {Type::UINT8, 1},
                                              {Type::INT16, 2},
                                              {Type::UINT16, 2},
                                              {Type::INT32, 4},
                                              {Type::UINT32, 4},
                                              {Type::INT64, 8},
                                              {Type::UINT64, 8}};
    const auto info = tensor.GetTensorTypeAndShapeInfo();
    const int type = info.GetElementType();
    if (widths.count(type) == 0)
    {
        Fail("a cut has a tensor of ONNX's type ", type, ", which no codec takes");
    }
    const auto shape = info.GetShape();
    const size_t count = info.GetElementCount();
    const size_t channels = shape.size() > 2 ? shape[0] * shape[1] : 1;
    static const std::map<int, int> depths{{Type::FLOAT, CV_32F},
                                           {Type::DOUBLE, CV_64F},
                                           {Type::UINT8, CV_8U},
                                           {Type::INT8, CV_8S},
                                           {Type::UINT16, CV_16U},
                                           {Type::INT16, CV_16S}};
    TensorView view{tensor.GetTensorMutableRawData(), count * widths.at(type)};
    if (depths.count(type) > 0 && count > 0) // wider integers are indices
    {
        view.channels = count >= 32 * channels ? channels : 1;
        view.depth = depths.at(type);
    }
    return view;
}

CutNetwork::Part::Part(const ModelFile& model,
                       const std::vector<std::string>& wanted,
                       const TensorMap& known)
{
    std::copy_if(wanted.begin(),
                 wanted.end(),
                 std::back_inserter(outputs),
                 [&known](const std::string& name) { return known.count(name) == 0; });
    if (outputs.empty())
    {
        return;
    }
    std::map<std::string, onnx::TypeProto> types;
    for (const auto& [name, tensor] : known)
    {
        types.emplace(name, ToType(*tensor));
    }
    const onnx::ModelProto extract = model.Extract(outputs, types);
    for (const onnx::ValueInfoProto& input : extract.graph().input())
    {
        inputs.push_back(input.name());
    }
    session = OpenSession(extract);
}

void
CutNetwork::Part::Run(TensorMap& tensors)
{
    if (outputs.empty())
    {
        return;
    }
    Ort::IoBinding binding(session);
    for (const std::string& name : inputs)
    {
        binding.BindInput(name.c_str(), *tensors.at(name));
    }
    for (const std::string& name : outputs)
    {
        binding.BindOutput(name.c_str(),
                           Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault));
        tensors.erase(name);
    }
    session.Run(Ort::RunOptions(), binding);
    auto made = binding.GetOutputValues();
    for (size_t i = 0; i < made.size(); ++i)
    {
        tensors[outputs[i]] = std::make_shared<Ort::Value>(std::move(made[i]));
    }
}

CutNetwork::CutNetwork(const ModelFile& model,
                       std::vector<std::vector<std::string>> cuts,
                       TensorMap sample)
    : m_output(model.GetOutput())
{
    // The runtime changes a tensor's layout at each end of a part, so one long part is quicker.
    constexpr size_t MOST_COPIED_BYTES = 500'000'000;
    const bool rests =
        !cuts.empty() && cuts.size() < 50 && cuts.size() * model.GetBytes() < MOST_COPIED_BYTES;
    cuts.push_back({m_output});
    for (const std::vector<std::string>& cut : cuts)
    {
        if (rests)
        {
            m_rests.emplace_back(model, cuts.back(), sample);
        }
        m_parts.emplace_back(model, cut, sample).Run(sample);
    }
}

void
CutNetwork::Run(size_t part, TensorMap& tensors)
{
    m_parts[part].Run(tensors);
}

const Ort::Value&
CutNetwork::Finish(size_t part, TensorMap& tensors)
{
    if (part < m_rests.size())
    {
        m_rests[part].Run(tensors);
    }
    for (; m_rests.empty() && part < m_parts.size(); ++part)
    {
        Run(part, tensors);
    }
    return *tensors.at(m_output);
}

} // namespace ns3::sew
