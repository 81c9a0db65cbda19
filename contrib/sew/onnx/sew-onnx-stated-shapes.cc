// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-onnx-stated-shapes.h"

#include "ns3/sew-error.h"
#include "ns3/sew-quantity.h"

namespace ns3::sew
{

namespace
{

/// Reads "1x3x224x224" or "a:1x3,b:1x8:fp16".
std::map<std::string, OnnxTensor>
ParseShapes(const std::string& text, const std::string& option)
{
    std::map<std::string, OnnxTensor> tensors;
    for (std::string item : SplitList(text, ','))
    {
        OnnxTensor tensor{FindType(item.substr(item.rfind(':') + 1)), OnnxTensor::Shape()};
        item = tensor.type == 0 ? item : item.substr(0, item.rfind(':'));
        const size_t colon = item.rfind(':');
        for (const std::string& side : SplitList(item.substr(colon + 1), 'x'))
        {
            tensor.shape->push_back(
                static_cast<int64_t>(ParseCount(side, 1, 1'000'000'000, option)));
        }
        tensors[colon == std::string::npos ? "" : item.substr(0, colon)] = tensor;
    }
    return tensors;
}

std::string
DescribeInput(const onnx::ValueInfoProto& input)
{
    std::string text;
    for (const auto& side : input.type().tensor_type().shape().dim())
    {
        text += Concat(text.empty() ? "" : "x",
                       side.has_dim_value()   ? Concat(side.dim_value())
                       : side.has_dim_param() ? side.dim_param()
                                              : "?");
    }
    return text;
}

/// Returns false if the given tensor contradicts what is known.
bool
Adopt(OnnxTensor& tensor, const OnnxTensor& given)
{
    if (tensor.sequence || !tensor.Fits(*given.shape) ||
        (tensor.type != 0 && given.type != 0 && tensor.type != given.type))
    {
        return false;
    }
    tensor.shape = given.shape;
    tensor.type = tensor.type == 0 ? given.type : tensor.type;
    return true;
}

} // namespace

StatedShapes::StatedShapes(const onnx::GraphProto& graph,
                           const std::string& inputShapes,
                           const std::string& tensorShapes)
    : m_inputs(ParseShapes(inputShapes, "--inputShape")),
      m_tensors(ParseShapes(tensorShapes, "--tensorShape"))
{
    for (const auto* infos : {&graph.value_info(), &graph.output()})
    {
        for (const auto& info : *infos)
        {
            m_stored[info.name()] = &info.type();
        }
    }
}

OnnxTensor
StatedShapes::ReadInput(const onnx::ValueInfoProto& input)
{
    OnnxTensor tensor = OnnxTensor::From(input.type());
    const auto& sides = input.type().tensor_type().shape().dim();
    for (int axis = 0; axis < sides.size(); ++axis)
    {
        // Some exporters write 0 for an open side.
        if (int64_t& side = tensor.shape->at(axis); side <= 0)
        {
            side = OnnxTensor::UNKNOWN_SIDE;
        }
    }
    if (const auto given = m_inputs.extract(m_inputs.count(input.name()) > 0 ? input.name() : ""))
    {
        tensor.shape = sides.empty() ? std::nullopt : tensor.shape;
        if (!Adopt(tensor, given.mapped()))
        {
            Fail("--inputShape does not fit the input ",
                 Quote(input.name()),
                 ", which is ",
                 DescribeInput(input));
        }
    }
    if (!tensor.HasShape())
    {
        Fail("the input ",
             Quote(input.name()),
             " has the dynamic shape ",
             DescribeInput(input),
             "; give --inputShape=",
             input.name(),
             ":AxBx...");
    }
    for (int axis = 0; axis < sides.size(); ++axis)
    {
        if (!sides[axis].dim_param().empty())
        {
            // Some exporters give one name to sides that differ.
            int64_t& size =
                m_symbols.emplace(sides[axis].dim_param(), tensor.Side(axis)).first->second;
            size = size == tensor.Side(axis) ? size : OnnxTensor::UNKNOWN_SIDE;
        }
    }
    return tensor;
}

void
StatedShapes::Complete(const std::string& name, OnnxTensor& tensor, bool trustFile)
{
    if (const auto found = m_stored.find(name); found != m_stored.end())
    {
        OnnxTensor stored = OnnxTensor::From(*found->second);
        const auto& sides = found->second->tensor_type().shape().dim();
        for (int axis = 0; axis < sides.size(); ++axis)
        {
            if (m_symbols.count(sides[axis].dim_param()) > 0)
            {
                stored.shape->at(axis) = m_symbols[sides[axis].dim_param()];
            }
        }
        m_stale =
            m_stale || (stored.shape && !stored.shape->empty() && !tensor.Fits(*stored.shape));
        tensor.type = tensor.type == 0 ? stored.type : tensor.type;
        if (trustFile && !m_stale && !tensor.HasShape() && stored.HasShape() &&
            m_tensors.count(name) == 0)
        {
            Adopt(tensor, stored);
        }
    }
    if (const auto given = m_tensors.extract(name); given && !Adopt(tensor, given.mapped()))
    {
        Fail("--tensorShape does not fit ",
             Quote(name),
             ", which is ",
             tensor.DescribeShape(),
             ' ',
             GetTypeName(tensor.type));
    }
}

void
StatedShapes::RefuseUnused() const
{
    if (!m_inputs.empty())
    {
        Fail("--inputShape: the model has no input ", Quote(m_inputs.begin()->first));
    }
    if (!m_tensors.empty())
    {
        Fail("--tensorShape: no node makes a tensor ", Quote(m_tensors.begin()->first));
    }
}

} // namespace ns3::sew
