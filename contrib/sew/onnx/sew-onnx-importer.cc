// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-onnx-importer.h"

#include "sew-onnx-backport.h"
#include "sew-onnx-cost.h"
#include "sew-onnx-folding.h"
#include "sew-onnx-graph.h"
#include "sew-onnx-inference.h"

#include "ns3/sew-error.h"
#include "ns3/sew-layer-graph.h"

#include <algorithm>
#include <set>

namespace ns3::sew
{

namespace
{

constexpr size_t MAX_NODES = 10 * LayerGraph::MAX_LAYERS;
constexpr size_t MAX_NESTING = 100;

/// A node's failure, with the node named already.
struct NodeError : Error
{
    using Error::Error;
};

/// Whether a node needs the values of an input, and not just a type or a shape that is known
/// anyway.
bool
ReadsValues(const OnnxNode& node, size_t input)
{
    const std::string kind = KindOf(node.proto);
    return !(kind == "CastLike" && input == 1) &&
           !(IsAmong(kind, "EyeLike RandomNormalLike RandomUniformLike Shape Size") &&
             node.In(0).HasShape());
}

/// For each input, whether it is a constant whose values are in external data.
std::vector<bool>
FindExternal(const OnnxNode& node)
{
    std::vector<bool> external(node.inputs.size());
    for (size_t i = 0; i < external.size(); ++i)
    {
        external[i] = node.inputs[i] && node.inputs[i]->external;
    }
    return external;
}

/// Why a node's output would have no size, though its inputs have one.
std::string
ExplainUnknown(const OnnxNode& node, const OnnxTensor& output, bool byData)
{
    if (byData)
    {
        return "sizes depend on the data from " + Describe(node.proto) + " on";
    }
    if (IsShapedByData(node, FindExternal(node)))
    {
        return Describe(node.proto) +
               " takes its shape from the model's external data, which sew does not read "
               "(onnx.save keeps such constants inside with size_threshold=1024)";
    }
    if (output.sequence)
    {
        return Describe(node.proto) + " makes a list of tensors";
    }
    const bool newer = IsStandardDomain(node.proto.domain()) && node.opset > GetLibraryOpset();
    return "sew cannot work out the output of " + Describe(node.proto) +
           (newer ? Concat(" (its ONNX library ends at operator set ", GetLibraryOpset(), ')')
                  : "");
}

/// Moves each quantiser up behind the layer that feeds nothing else. A runtime fuses the two, so
/// the float tensor should not wait while other branches run.
void
HoistQuantisers(nlohmann::json& layers)
{
    std::unordered_map<std::string, size_t> readers;
    for (const auto& layer : layers)
    {
        for (const std::string input : layer["inputs"])
        {
            ++readers[input];
        }
    }
    std::unordered_map<std::string, size_t> madeAt; // 0 for the network's inputs
    std::multimap<size_t, nlohmann::json> sorted;
    for (auto& layer : layers)
    {
        const auto& inputs = layer["inputs"];
        const bool fused =
            layer["kind"] == "QuantizeLinear" && inputs.size() == 1 && readers[inputs[0]] == 1;
        const size_t place = fused ? madeAt[inputs[0]] : sorted.size() + 1;
        for (const auto& output : layer["outputs"])
        {
            madeAt[output["name"]] = place;
        }
        sorted.emplace(place, std::move(layer));
    }
    layers.clear();
    for (auto& [place, layer] : sorted)
    {
        layers.push_back(std::move(layer));
    }
}

class Importer
{
  public:
    Importer(const onnx::ModelProto& model, StatedShapes shapes)
        : m_graph(model.graph()),
          m_shapes(std::move(shapes))
    {
        for (const auto& function : model.functions())
        {
            ReadOpset(function.opset_import());
            m_functions.emplace(std::pair(function.domain(), function.name()), &function);
        }
        ReadOpset(model.opset_import());
        for (const auto& initializer : m_graph.initializer())
        {
            m_flows[initializer.name()] = {OnnxTensor::From(initializer)};
        }
        for (const auto& sparse : m_graph.sparse_initializer())
        {
            m_flows[sparse.values().name()] = {OnnxTensor::From(sparse)};
        }
    }

    nlohmann::json Run()
    {
        for (const auto& node : m_graph.node())
        {
            m_outerTensors.insert(node.output().begin(), node.output().end());
        }
        auto inputs = nlohmann::json::array();
        for (const auto& input : m_graph.input())
        {
            m_outerTensors.insert(input.name());
            if (m_flows.count(input.name()) == 0) // older models list their weights as inputs too
            {
                m_flows[input.name()] = {m_shapes.ReadInput(input),
                                         {input.name()},
                                         "an input's type has no fixed size"};
                inputs.push_back(ToJson(input.name()));
            }
        }
        AddNodes(m_graph.node(), 0);
        m_shapes.RefuseUnused();
        HoistQuantisers(m_layers);
        return {{"format", "sew-graph"}, {"version", 2}, {"inputs", inputs}, {"layers", m_layers}};
    }

  private:
    /// A tensor, and what a cut before its reader has to send.
    struct Flow
    {
        OnnxTensor tensor;
        std::vector<std::string> carriers{}; ///< itself as a rule; none for a constant
        std::string whyUnknown{};            ///< for when it has no size
    };

    void ReadOpset(const google::protobuf::RepeatedPtrField<onnx::OperatorSetIdProto>& opsets)
    {
        for (const auto& opset : opsets)
        {
            m_opset = IsStandardDomain(opset.domain()) ? opset.version() : m_opset;
        }
    }

    nlohmann::json ToJson(const std::string& name) const
    {
        const Flow& flow = m_flows.at(name);
        if (!flow.tensor.HasSize())
        {
            return {{"name", name}, {"shape", nullptr}, {"why", flow.whyUnknown}};
        }
        nlohmann::json tensor{{"name", name},
                              {"shape", flow.tensor.Sides()},
                              {"type", GetTypeName(flow.tensor.type)}};
        if (m_outerTensors.count(name) == 0)
        {
            tensor["inlined"] = true;
        }
        return tensor;
    }

    void AddNodes(const OnnxNodes& nodes, size_t nesting)
    {
        m_nodeCount += nodes.size();
        if (m_nodeCount > MAX_NODES || nesting > MAX_NESTING)
        {
            throw NodeError(Concat("it is past the limit of ",
                                   MAX_NODES,
                                   " nodes, or of functions and branches ",
                                   MAX_NESTING,
                                   " deep"));
        }
        for (const onnx::NodeProto* proto : SortNodes(nodes))
        {
            try
            {
                const OnnxNode node = Bind(*proto);
                if (const auto body = FindBody(node))
                {
                    AddNodes(*body, nesting + 1);
                }
                else
                {
                    AddNode(node);
                }
            }
            catch (const NodeError&)
            {
                throw;
            }
            catch (const std::logic_error&)
            {
                throw NodeError(Describe(*proto) + ": its inputs or attributes are not valid");
            }
            catch (const std::exception& error)
            {
                throw NodeError(Describe(*proto) + ": " + error.what());
            }
        }
    }

    OnnxNode Bind(const onnx::NodeProto& proto) const
    {
        if (IsAmong(proto.domain(), "com.microsoft.nchwc com.ms.internal.nhwc"))
        {
            Fail("ONNX Runtime has laid it out for one processor, which changes sizes and FLOPs; "
                 "save the model at the level ORT_ENABLE_EXTENDED, or use the original");
        }
        for (const std::string& name : ListReads(proto))
        {
            if (!name.empty() && m_flows.count(name) == 0)
            {
                Fail("it reads ", Quote(name), ", which nothing makes");
            }
        }
        OnnxNode node{proto, {}, m_opset};
        for (const std::string& name : proto.input())
        {
            node.inputs.push_back(name.empty() ? std::nullopt
                                               : std::optional(m_flows.at(name).tensor));
        }
        return node;
    }

    /// The nodes that replace a call of a function, or an If whose condition is known.
    std::optional<OnnxNodes> FindBody(const OnnxNode& node)
    {
        const std::pair key(node.proto.domain(), node.proto.op_type());
        if (m_functions.count(key) > 1)
        {
            Fail("several functions have that name; inline them with onnx.inliner");
        }
        if (const auto function = m_functions.find(key); function != m_functions.end())
        {
            return InlineCall(node.proto, *function->second, MakeName(node.proto) + '/');
        }
        if (KindOf(node.proto) == "If" && node.In(0).values)
        {
            const auto* branch =
                node.Find(node.In(0).values->at(0) != 0 ? "then_branch" : "else_branch");
            if (branch != nullptr)
            {
                return InlineBranch(node.proto, branch->g(), MakeName(node.proto) + '/');
            }
        }
        return std::nullopt;
    }

    std::string MakeName(const onnx::NodeProto& node)
    {
        std::string name = NameOf(node);
        for (size_t number = m_layers.size(); !m_names.insert(name).second; ++number)
        {
            name = Concat(NameOf(node), '~', number);
        }
        return name;
    }

    void AddNode(const OnnxNode& node)
    {
        const auto reads = ListReads(node.proto);
        std::vector<std::string> carriers;
        std::vector<bool> varying(reads.size());
        std::string lacking; // the first tensor that it reads and that has no size
        for (size_t i = 0; i < reads.size(); ++i)
        {
            if (!reads[i].empty() && ReadsValues(node, i))
            {
                const Flow& flow = m_flows.at(reads[i]);
                carriers.insert(carriers.end(), flow.carriers.begin(), flow.carriers.end());
                varying[i] = !flow.carriers.empty();
                lacking = lacking.empty() && !flow.tensor.HasSize() ? reads[i] : lacking;
            }
        }
        const bool byData = IsShapedByData(node, varying);
        auto outputs = InferOutputs(node);
        for (int i = 0; i < node.proto.output_size(); ++i)
        {
            if (!node.proto.output(i).empty())
            {
                m_shapes.Complete(node.proto.output(i), outputs[i], lacking.empty() && !byData);
            }
        }
        if (carriers.empty())
        {
            Fold(node, outputs);
            const auto external = FindExternal(node);
            for (OnnxTensor& output : outputs)
            {
                output.external |=
                    !output.values && std::count(external.begin(), external.end(), true) > 0;
            }
        }
        const std::string why = lacking.empty() ? ExplainUnknown(node, outputs.at(0), byData)
                                                : m_flows.at(lacking).whyUnknown;
        // The receiver can dequantise for itself, so the quantised tensor is what travels.
        const bool passesOn =
            carriers.empty() || IsAmong(KindOf(node.proto), "DequantizeLinear ms.DequantizeLinear");
        for (int i = 0; i < node.proto.output_size(); ++i)
        {
            const std::string& name = node.proto.output(i);
            m_flows[name] = {outputs[i], passesOn ? carriers : std::vector{name}, why};
        }
        if (!carriers.empty())
        {
            AddLayer(node, carriers, lacking);
        }
    }

    void AddLayer(const OnnxNode& node,
                  const std::vector<std::string>& inputs,
                  const std::string& lacking)
    {
        nlohmann::json layer{{"name", MakeName(node.proto)},
                             {"kind", node.proto.op_type()},
                             {"flops", nullptr},
                             {"inputs", inputs},
                             {"outputs", nlohmann::json::array()}};
        for (const std::string& name : node.proto.output())
        {
            if (!name.empty())
            {
                layer["outputs"].push_back(ToJson(name));
            }
        }
        const std::string& first = node.proto.output().at(0);
        try
        {
            if (const auto flops = CountFlops(node, m_flows.at(first).tensor))
            {
                layer["flops"] = *flops;
            }
        }
        catch (const NotKnown&)
        {
            const std::string& name = lacking.empty() ? first : lacking;
            const Flow& flow = m_flows.at(name);
            layer["why"] =
                flow.tensor.HasSize()
                    ? "sew does not know this form of the operator"
                    : Concat(flow.whyUnknown,
                             "; fill in --tensorShape=",
                             name,
                             ':',
                             flow.tensor.DescribeShape(),
                             flow.tensor.type == 0 ? ":TYPE" : "",
                             node.Has(1) && node.In(1).HasShape()
                                 ? " (the second input is " + node.In(1).DescribeShape() + ')'
                                 : "");
        }
        m_layers.push_back(std::move(layer));
    }

    const onnx::GraphProto& m_graph;
    StatedShapes m_shapes;
    int64_t m_opset = 0;
    size_t m_nodeCount = 0;
    std::multimap<std::pair<std::string, std::string>, const onnx::FunctionProto*> m_functions;
    std::unordered_map<std::string, Flow> m_flows;
    std::set<std::string> m_names;
    std::set<std::string> m_outerTensors; ///< those outside functions and branches
    nlohmann::json m_layers = nlohmann::json::array();
};

} // namespace

nlohmann::json
ImportModel(const onnx::ModelProto& model, StatedShapes shapes)
{
    return Importer(model, std::move(shapes)).Run();
}

} // namespace ns3::sew
