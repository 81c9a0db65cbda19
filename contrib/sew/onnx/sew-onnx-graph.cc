// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-onnx-graph.h"

#include "ns3/sew-error.h"

#include <algorithm>
#include <google/protobuf/unknown_field_set.h>
#include <map>
#include <numeric>
#include <set>
#include <unordered_map>
#include <utility>

namespace ns3::sew
{

namespace
{

using Renames = std::map<std::string, std::string>;
using Attributes = std::map<std::string, onnx::AttributeProto>;

void
AddDefinitions(const onnx::GraphProto& graph, std::set<std::string>& names)
{
    for (const auto& input : graph.input())
    {
        names.insert(input.name());
    }
    for (const auto& initializer : graph.initializer())
    {
        names.insert(initializer.name());
    }
    for (const auto& node : graph.node())
    {
        names.insert(node.output().begin(), node.output().end());
    }
}

/// Renames a node's tensors, and fills in the attributes that refer to a function's.
void
Substitute(onnx::NodeProto& node, const Renames& renames, const Attributes& arguments)
{
    const auto rename = [&renames](std::string& name) {
        name = renames.count(name) > 0 ? renames.at(name) : name;
    };
    std::for_each(node.mutable_input()->begin(), node.mutable_input()->end(), rename);
    std::for_each(node.mutable_output()->begin(), node.mutable_output()->end(), rename);
    google::protobuf::RepeatedPtrField<onnx::AttributeProto> attributes;
    attributes.Swap(node.mutable_attribute());
    for (auto& attribute : attributes)
    {
        if (attribute.has_g())
        {
            for (auto& inner : *attribute.mutable_g()->mutable_node())
            {
                Substitute(inner, renames, arguments);
            }
            for (auto& output : *attribute.mutable_g()->mutable_output())
            {
                rename(*output.mutable_name());
            }
        }
        if (attribute.ref_attr_name().empty())
        {
            *node.add_attribute() = std::move(attribute);
        }
        else if (arguments.count(attribute.ref_attr_name()) > 0)
        {
            (*node.add_attribute() = arguments.at(attribute.ref_attr_name()))
                .set_name(attribute.name());
        }
    }
}

OnnxNodes
Inline(const onnx::NodeProto& caller,
       OnnxNodes body,
       const std::vector<std::string>& results,
       const std::string& prefix,
       Renames renames,
       const Attributes& arguments)
{
    for (const auto& node : body)
    {
        for (const std::string& name : node.output())
        {
            renames.emplace(name, name.empty() ? "" : prefix + name);
        }
    }
    for (auto& node : body)
    {
        node.set_name(prefix + NameOf(node));
        Substitute(node, renames, arguments);
    }
    for (int i = 0; i < caller.output_size(); ++i)
    {
        auto& copy = *body.Add();
        copy.set_op_type("Identity");
        copy.add_input(renames.count(results.at(i)) > 0 ? renames[results[i]] : results[i]);
        copy.add_output(caller.output(i));
    }
    return body;
}

/// The defaults of a function's attributes. Older libraries lack that field, so it is read by
/// number.
Attributes
ReadDefaults(const onnx::FunctionProto& function)
{
    constexpr int ATTRIBUTE_PROTO = 11;
    google::protobuf::UnknownFieldSet fields;
    fields.ParseFromString(function.SerializeAsString());
    Attributes defaults;
    for (int i = 0; i < fields.field_count(); ++i)
    {
        if (onnx::AttributeProto attribute;
            fields.field(i).number() == ATTRIBUTE_PROTO &&
            fields.field(i).type() == google::protobuf::UnknownField::TYPE_LENGTH_DELIMITED &&
            attribute.ParseFromString(std::string(fields.field(i).length_delimited())))
        {
            defaults[attribute.name()] = attribute;
        }
    }
    return defaults;
}

} // namespace

std::vector<std::string>
ListReads(const onnx::NodeProto& node)
{
    std::vector<std::string> reads(node.input().begin(), node.input().end());
    for (const auto& attribute : node.attribute())
    {
        std::set<std::string> seen{""};
        AddDefinitions(attribute.g(), seen);
        const auto read = [&seen, &reads](const std::string& name) {
            if (seen.insert(name).second)
            {
                reads.push_back(name);
            }
        };
        for (const auto& inner : attribute.g().node())
        {
            const auto names = ListReads(inner);
            std::for_each(names.begin(), names.end(), read);
        }
        for (const auto& output : attribute.g().output())
        {
            read(output.name());
        }
    }
    return reads;
}

std::vector<const onnx::NodeProto*>
SortNodes(const OnnxNodes& nodes)
{
    std::unordered_map<std::string, int> makers;
    for (int i = 0; i < nodes.size(); ++i)
    {
        for (const std::string& name : nodes[i].output())
        {
            if (!name.empty() && !makers.emplace(name, i).second)
            {
                Fail("two nodes make the tensor ", Quote(name));
            }
        }
    }

    enum State
    {
        UNSEEN,
        WAITING,
        PLACED,
    };

    std::vector<State> states(nodes.size(), UNSEEN);
    std::vector<const onnx::NodeProto*> sorted;
    std::vector<int> stack(nodes.size());
    std::iota(stack.rbegin(), stack.rend(), 0);
    while (!stack.empty())
    {
        const int top = stack.back();
        if (states[top] != UNSEEN)
        {
            if (std::exchange(states[top], PLACED) == WAITING)
            {
                sorted.push_back(&nodes[top]);
            }
            stack.pop_back();
            continue;
        }
        states[top] = WAITING;
        const auto reads = ListReads(nodes[top]);
        for (auto name = reads.rbegin(); name != reads.rend(); ++name)
        {
            if (const auto maker = makers.find(*name); maker != makers.end())
            {
                if (states[maker->second] == WAITING)
                {
                    Fail(Describe(nodes[top]), " depends on its own output");
                }
                stack.push_back(maker->second);
            }
        }
    }
    return sorted;
}

OnnxNodes
InlineBranch(const onnx::NodeProto& node, const onnx::GraphProto& branch, const std::string& prefix)
{
    OnnxNodes body = branch.node();
    for (const auto& initializer : branch.initializer())
    {
        auto& constant = *body.Add();
        constant.set_op_type("Constant");
        constant.add_output(initializer.name());
        auto& value = *constant.add_attribute();
        value.set_name("value");
        *value.mutable_t() = initializer;
    }
    std::vector<std::string> results;
    for (const auto& output : branch.output())
    {
        results.push_back(output.name());
    }
    return Inline(node, std::move(body), results, prefix, {}, {});
}

OnnxNodes
InlineCall(const onnx::NodeProto& node,
           const onnx::FunctionProto& function,
           const std::string& prefix)
{
    Renames renames;
    for (int i = 0; i < function.input_size(); ++i)
    {
        renames[function.input(i)] = i < node.input_size() ? node.input(i) : "";
    }
    Attributes arguments = ReadDefaults(function);
    for (const auto& attribute : node.attribute())
    {
        arguments[attribute.name()] = attribute;
    }
    return Inline(node,
                  function.node(),
                  {function.output().begin(), function.output().end()},
                  prefix,
                  std::move(renames),
                  arguments);
}

} // namespace ns3::sew
