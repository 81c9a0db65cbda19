// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-onnx-node.h"

#include "ns3/sew-error.h"

#include <algorithm>

namespace ns3::sew
{

bool
OnnxNode::Has(size_t input) const
{
    return input < inputs.size() && inputs[input];
}

const OnnxTensor&
OnnxNode::In(size_t input) const
{
    if (!Has(input))
    {
        Fail("its input ", input + 1, " is missing");
    }
    return *inputs[input];
}

const onnx::AttributeProto*
OnnxNode::Find(const std::string& name) const
{
    const auto found = std::find_if(proto.attribute().begin(),
                                    proto.attribute().end(),
                                    [&name](const auto& own) { return own.name() == name; });
    return found == proto.attribute().end() ? nullptr : &*found;
}

int64_t
OnnxNode::GetInteger(const std::string& name, int64_t fallback) const
{
    return Find(name) == nullptr ? fallback : Find(name)->i();
}

std::vector<int64_t>
OnnxNode::GetList(const std::string& name, size_t input) const
{
    if (const auto* attribute = Find(name))
    {
        return {attribute->ints().begin(), attribute->ints().end()};
    }
    std::vector<int64_t> list;
    for (const auto value : Has(input) ? In(input).GetValues() : OnnxTensor::Values())
    {
        list.push_back(static_cast<int64_t>(RoundToType(value, onnx::TensorProto::INT64)));
    }
    return list;
}

void
OnnxNode::SetInteger(const std::string& name, int64_t value)
{
    Erase(name);
    auto& attribute = *proto.add_attribute();
    attribute.set_name(name);
    attribute.set_type(onnx::AttributeProto::INT);
    attribute.set_i(value);
}

void
OnnxNode::Erase(const std::string& name)
{
    auto& all = *proto.mutable_attribute();
    all.erase(std::remove_if(all.begin(),
                             all.end(),
                             [&name](const auto& own) { return own.name() == name; }),
              all.end());
}

std::string
KindOf(const onnx::NodeProto& node)
{
    // Exporters put TensorRT's plugins in any of several domains.
    if (IsStandardDomain(node.domain()) || IsAmong(node.domain(), "TRT trt.plugins"))
    {
        return node.op_type();
    }
    return (node.domain() == "com.microsoft" ? "ms" : node.domain()) + '.' + node.op_type();
}

bool
IsStandardDomain(const std::string& domain)
{
    return domain.empty() || domain == "ai.onnx";
}

std::string
NameOf(const onnx::NodeProto& node)
{
    return node.name().empty() && node.output_size() > 0 ? node.output(0) : node.name();
}

std::string
Describe(const onnx::NodeProto& node)
{
    return "the " + Quote(node.op_type()) + " node " + Quote(NameOf(node));
}

bool
IsAmong(const std::string& word, std::string_view list)
{
    return (' ' + std::string(list) + ' ').find(' ' + word + ' ') != std::string::npos;
}

} // namespace ns3::sew
