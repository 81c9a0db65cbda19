// SPDX-License-Identifier: GPL-2.0-or-later

// sew-onnx MODEL [SHAPES] prints an ONNX model's layer graph as JSON. It is a program of its own so
// that protobuf never enters the ns-3 module.

#include "sew-onnx-cost.h"
#include "sew-onnx-folding.h"
#include "sew-onnx-inference.h"

#include "ns3/sew-error.h"
#include "ns3/sew-layer-graph.h"
#include "ns3/sew-quantity.h"

#include <algorithm>
#include <cstring>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>
#include <set>
#include <unordered_map>

namespace
{

using namespace ns3::sew;

/// Reads "1x3x224x224" or "a:1x3,b:1x8". A shape without a name is under the empty one.
std::map<std::string, std::vector<int64_t>>
ParseShapes(const std::string& text)
{
    std::map<std::string, std::vector<int64_t>> shapes;
    for (const std::string& item : SplitList(text, ','))
    {
        const size_t colon = item.rfind(':');
        auto& shape = shapes[colon == std::string::npos ? "" : item.substr(0, colon)];
        for (const std::string& side : SplitList(item.substr(colon + 1), 'x'))
        {
            shape.push_back(
                static_cast<int64_t>(ParseCount(side, 1, 1'000'000'000, "--inputShape")));
        }
    }
    return shapes;
}

std::string
DescribeShape(const onnx::ValueInfoProto& input)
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

class Importer
{
  public:
    explicit Importer(const onnx::ModelProto& model)
        : m_graph(model.graph())
    {
        for (const auto& opset : model.opset_import())
        {
            m_opset = IsStandard(opset.domain()) ? opset.version() : m_opset;
        }
        for (const auto& initializer : m_graph.initializer())
        {
            m_tensors[initializer.name()] = OnnxTensor::From(initializer);
        }
        for (const auto* infos : {&m_graph.value_info(), &m_graph.output()})
        {
            for (const auto& info : *infos)
            {
                m_stored[info.name()] = OnnxTensor::From(info.type());
            }
        }
    }

    nlohmann::json Run(std::map<std::string, std::vector<int64_t>> shapes)
    {
        for (const auto& input : m_graph.input())
        {
            if (m_tensors.count(input.name()) == 0) // older models list their weights as inputs too
            {
                AddInput(input, shapes);
            }
        }
        if (!shapes.empty())
        {
            Fail("--inputShape: the model has no input ", Quote(shapes.begin()->first));
        }
        for (const auto& node : m_graph.node())
        {
            try
            {
                AddNode(node);
            }
            catch (const std::exception& error)
            {
                Fail("the ",
                     Quote(node.op_type()),
                     " node ",
                     Quote(NameOf(node)),
                     ": ",
                     error.what());
            }
        }
        return std::move(m_document);
    }

  private:
    static bool IsStandard(const std::string& domain)
    {
        return domain.empty() || domain == "ai.onnx";
    }

    static std::string NameOf(const onnx::NodeProto& node)
    {
        return node.name().empty() && node.output_size() > 0 ? node.output(0) : node.name();
    }

    void AddInput(const onnx::ValueInfoProto& input,
                  std::map<std::string, std::vector<int64_t>>& shapes)
    {
        OnnxTensor& tensor = m_tensors[input.name()] = OnnxTensor::From(input.type());
        tensor.constant = false;
        if (const auto given = shapes.extract(shapes.count(input.name()) > 0 ? input.name() : ""))
        {
            const auto& sides = input.type().tensor_type().shape().dim();
            if (!sides.empty() && !std::equal(sides.begin(),
                                              sides.end(),
                                              given.mapped().begin(),
                                              given.mapped().end(),
                                              [](const auto& side, int64_t size) {
                                                  return side.dim_value() <= 0 ||
                                                         side.dim_value() == size;
                                              }))
            {
                Fail("--inputShape does not fit the input ",
                     Quote(input.name()),
                     ", which is ",
                     DescribeShape(input));
            }
            tensor.shape = given.mapped();
        }
        if (!tensor.shape || tensor.Count() == 0)
        {
            Fail("the input ",
                 Quote(input.name()),
                 " has the dynamic shape ",
                 DescribeShape(input),
                 "; give --inputShape=",
                 input.name(),
                 ":AxBx...");
        }
        m_document["inputs"].push_back({{"name", input.name()}, {"shape", *tensor.shape}});
    }

    void AddNode(const onnx::NodeProto& node)
    {
        const bool standard = IsStandard(node.domain());
        const bool measures = standard && (node.op_type() == "Shape" || node.op_type() == "Size");
        OnnxInputs inputs;
        std::vector<std::string> varying;
        for (const std::string& name : node.input())
        {
            if (!name.empty() && m_tensors.count(name) == 0)
            {
                Fail("it reads ", Quote(name), ", which nothing before it makes");
            }
            inputs.push_back(name.empty() ? nullptr : &m_tensors[name]);
            if (!name.empty() && !inputs.back()->constant && !measures)
            {
                varying.push_back(name);
            }
        }
        if (node.output().empty() ||
            std::any_of(node.attribute().begin(),
                        node.attribute().end(),
                        [](const auto& attribute) { return attribute.has_g(); }))
        {
            Fail("its cost depends on the data; export the model without control flow");
        }

        auto outputs = standard ? InferOutputs(node, inputs, m_opset)
                                : std::vector<OnnxTensor>(node.output_size());
        auto made = nlohmann::json::array();
        for (int i = 0; i < node.output_size(); ++i)
        {
            const std::string& name = node.output(i);
            OnnxTensor& output = outputs[i];
            if (!output.shape && m_stored.count(name) > 0)
            {
                output = m_stored[name];
            }
            output.constant = varying.empty();
            if (output.constant && output.shape && output.Count() <= OnnxTensor::SMALL && standard)
            {
                output.values = Fold(node, inputs, output);
                output.values =
                    output.values && static_cast<double>(output.values->size()) == output.Count()
                        ? output.values
                        : std::nullopt;
            }
            if (!output.constant && !output.shape && !name.empty() && (i == 0 || IsRead(name)))
            {
                Fail("the shape of its output is unknown; export the model without it, or with its "
                     "shapes stored",
                     m_opset > GetLibraryOpset()
                         ? Concat(", or at operator set ", GetLibraryOpset())
                         : "");
            }
            if (!name.empty() && output.shape)
            {
                made.push_back({{"name", name}, {"shape", *output.shape}});
            }
            m_tensors[name] = output;
        }
        if (varying.empty())
        {
            return;
        }
        const auto flops = standard ? CountFlops(node, inputs, outputs[0]) : std::nullopt;
        const std::string name = m_names.insert(NameOf(node)).second
                                     ? NameOf(node)
                                     : Concat(NameOf(node), '~', m_document["layers"].size());
        m_document["layers"].push_back({{"name", name},
                                        {"kind", node.op_type()},
                                        {"flops", flops ? nlohmann::json(*flops) : nullptr},
                                        {"inputs", varying},
                                        {"outputs", made}});
    }

    bool IsRead(const std::string& name) const
    {
        return std::any_of(m_graph.node().begin(), m_graph.node().end(), [&name](const auto& node) {
            return std::count(node.input().begin(), node.input().end(), name) > 0;
        });
    }

    const onnx::GraphProto& m_graph;
    int64_t m_opset = 0;
    std::unordered_map<std::string, OnnxTensor> m_tensors;
    std::unordered_map<std::string, OnnxTensor> m_stored; ///< shapes that the file gives
    std::set<std::string> m_names;
    nlohmann::json m_document{{"format", "sew-graph"},
                              {"version", 1},
                              {"inputs", nlohmann::json::array()},
                              {"layers", nlohmann::json::array()}};
};

} // namespace

int
main(int argc, char* argv[])
try
{
    if (argc < 2 || argc > 3)
    {
        Fail("write sew-onnx MODEL [SHAPES]");
    }
    std::ifstream file(argv[1], std::ios::binary);
    if (!file)
    {
        Fail("cannot read it: ", std::strerror(errno));
    }
    onnx::ModelProto model;
    const google::protobuf::LogSilencer silencer;
    if (!model.ParseFromIstream(&file) || model.graph().node().empty() ||
        model.opset_import().empty())
    {
        Fail("it is not a whole ONNX model");
    }
    if (static_cast<size_t>(model.graph().node_size()) > 10 * LayerGraph::MAX_LAYERS)
    {
        Fail("it has more than the limit of ", 10 * LayerGraph::MAX_LAYERS, " nodes");
    }
    std::cout << Importer(model)
                     .Run(ParseShapes(argc > 2 ? argv[2] : ""))
                     .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)
              << '\n';
    return std::cout.flush() ? 0 : 1;
}

catch (const std::exception& error)
{
    return Error(error.what()).Report();
}
