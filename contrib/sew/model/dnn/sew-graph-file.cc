// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-graph-file.h"

#include "ns3/sew-error.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <unordered_map>

namespace ns3::sew
{

namespace
{

/// Settles each layer's FLOPs, and gathers what is missing so that one message asks for it all.
class LayerCosts
{
  public:
    LayerCosts(const std::map<std::string, double>& given, std::string setting)
        : m_given(given),
          m_setting(std::move(setting))
    {
    }

    double Get(const nlohmann::json& layer, const std::string& name, const std::string& kind)
    {
        m_keys.insert({name, kind});
        for (const std::string& key : {name, kind})
        {
            if (m_given.count(key) > 0)
            {
                return m_given.at(key);
            }
        }
        if (!layer.at("flops").is_null())
        {
            return layer["flops"];
        }
        // The layers after the first with a reason mostly lack their cost for the same one.
        if (!layer.contains("why"))
        {
            m_unknownKinds.insert(Quote(kind));
        }
        else if (m_reason.empty())
        {
            m_reason = Concat("the cost of the layer ",
                              Quote(name),
                              " is unknown: ",
                              layer["why"].get<std::string>(),
                              "; or give its FLOPs with ",
                              m_setting,
                              '=',
                              name,
                              ":N");
        }
        return 0;
    }

    void RefuseGaps() const
    {
        for (const auto& [key, flops] : m_given)
        {
            if (m_keys.count(key) == 0)
            {
                Fail(m_setting,
                     " would have no effect: no layer has the name or kind ",
                     Quote(key));
            }
        }
        if (!m_unknownKinds.empty())
        {
            Fail("the cost of ",
                 ListOf(m_unknownKinds),
                 " is unknown; give the FLOPs of each such layer with ",
                 m_setting,
                 "=OPERATOR:N,...",
                 m_reason.empty() ? "" : " Also, ",
                 m_reason);
        }
        if (!m_reason.empty())
        {
            Fail(m_reason);
        }
    }

  private:
    const std::map<std::string, double>& m_given;
    std::string m_setting; ///< that gives them
    std::set<std::string> m_keys;
    std::set<std::string> m_unknownKinds;
    std::string m_reason;
};

class GraphReader
{
  public:
    LayerGraph Read(const nlohmann::json& document, LayerCosts costs)
    {
        m_typed = document.at("format") == "sew-graph" && document.at("version") == 2;
        if (!m_typed && (document["format"] != "sew-graph" || document["version"] != 1))
        {
            Fail("it is not a sew-graph of version 1 or 2");
        }
        for (const auto& input : document.at("inputs"))
        {
            Define(input, m_graph.AddInput(ShapeOf(input)));
        }
        for (const auto& layer : document.at("layers"))
        {
            AddLayer(layer, costs);
        }
        costs.RefuseGaps();
        return std::move(m_graph);
    }

  private:
    LayerGraph::Shape ShapeOf(const nlohmann::json& tensor) const
    {
        const auto& shape = tensor.at("shape");
        if (m_typed && shape.is_null())
        {
            return {};
        }
        if (!shape.is_array() || !std::all_of(shape.begin(), shape.end(), [](const auto& side) {
                return side.is_number_unsigned();
            }))
        {
            Fail("the shape of ",
                 Quote(tensor.at("name").get<std::string>()),
                 " is not a list of whole numbers");
        }
        return shape;
    }

    void Define(const nlohmann::json& tensor, size_t index)
    {
        if (!m_tensors.emplace(tensor.at("name"), index).second)
        {
            Fail("two tensors are named ", Quote(tensor["name"].get<std::string>()));
        }
        if (!tensor.value("inlined", false))
        {
            m_graph.SetName(index, tensor["name"]);
        }
        if (tensor["shape"].is_null())
        {
            m_graph.SetUnknown(index, tensor.value("why", ""));
        }
        if (m_typed && tensor.contains("type"))
        {
            m_graph.SetType(index, ElementType::Named(tensor["type"].get<std::string>()));
        }
    }

    void AddLayer(const nlohmann::json& layer, LayerCosts& costs)
    {
        const std::string name = layer.at("name");
        const std::string kind = layer.value("kind", "");
        if (!m_names.insert(name).second)
        {
            Fail("two layers are named ", Quote(name));
        }
        std::vector<size_t> inputs;
        for (const std::string input : layer.at("inputs"))
        {
            if (m_tensors.count(input) == 0)
            {
                Fail("layer ",
                     Quote(name),
                     " reads ",
                     Quote(input),
                     ", which nothing before it makes");
            }
            inputs.push_back(m_tensors[input]);
        }
        std::vector<LayerGraph::Shape> shapes;
        for (const auto& output : layer.at("outputs"))
        {
            shapes.push_back(ShapeOf(output));
        }
        size_t index =
            m_graph.AddLayer(name, kind, costs.Get(layer, name, kind), std::move(inputs), shapes);
        for (const auto& output : layer["outputs"])
        {
            Define(output, index++);
        }
    }

    bool m_typed = false; ///< version 1 has neither types nor unknown shapes
    LayerGraph m_graph;
    std::unordered_map<std::string, size_t> m_tensors;
    std::set<std::string> m_names;
};

} // namespace

LayerGraph
ParseGraph(const std::string& text,
           const std::string& source,
           const std::map<std::string, double>& flopsOf,
           const SettingNames& names)
try
{
    return GraphReader().Read(nlohmann::json::parse(text),
                              LayerCosts(flopsOf, names.Of("flopsOf")));
}

catch (const nlohmann::json::exception& error)
{
    Fail(source, " is not a whole layer graph:", JsonCause(error));
}

catch (const Error& error)
{
    Fail(source, ": ", error.what());
}

} // namespace ns3::sew
