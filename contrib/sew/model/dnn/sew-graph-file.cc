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

LayerGraph::Shape
ShapeFromJson(const nlohmann::json& tensor)
{
    const auto& shape = tensor.at("shape");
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

LayerGraph
GraphFromJson(const nlohmann::json& document, const std::map<std::string, double>& flopsOf)
{
    if (document.at("format") != "sew-graph" || document.at("version") != 1)
    {
        Fail("it is not a sew-graph of version 1");
    }
    LayerGraph graph;
    std::unordered_map<std::string, size_t> tensors;
    const auto define = [&tensors](const nlohmann::json& tensor, size_t index) {
        if (!tensors.emplace(tensor.at("name"), index).second)
        {
            Fail("two tensors are named ", Quote(tensor["name"].get<std::string>()));
        }
    };
    for (const auto& input : document.at("inputs"))
    {
        define(input, graph.AddInput(ShapeFromJson(input)));
    }
    std::set<std::string> names;
    std::set<std::string> kinds;
    std::set<std::string> unknown;
    for (const auto& layer : document.at("layers"))
    {
        const std::string name = layer.at("name");
        const std::string kind = layer.value("kind", "");
        if (!names.insert(name).second)
        {
            Fail("two layers are named ", Quote(name));
        }
        std::vector<size_t> inputs;
        for (const std::string input : layer.at("inputs"))
        {
            if (tensors.count(input) == 0)
            {
                Fail("layer ",
                     Quote(name),
                     " reads ",
                     Quote(input),
                     ", which nothing before it makes");
            }
            inputs.push_back(tensors[input]);
        }
        std::vector<LayerGraph::Shape> shapes;
        for (const auto& output : layer.at("outputs"))
        {
            shapes.push_back(ShapeFromJson(output));
        }
        double flops = 0;
        if (flopsOf.count(kind) > 0)
        {
            flops = flopsOf.at(kind);
        }
        else if (layer.at("flops").is_null())
        {
            unknown.insert(Quote(kind));
        }
        else
        {
            flops = layer["flops"];
        }
        kinds.insert(kind);
        size_t index = graph.AddLayer(name, kind, flops, std::move(inputs), shapes);
        for (const auto& output : layer["outputs"])
        {
            define(output, index++);
        }
    }
    if (!unknown.empty())
    {
        Fail("the cost of ",
             ListOf(unknown),
             " is unknown; give the FLOPs of each such layer with --flops=OPERATOR:N,...");
    }
    for (const auto& [kind, flops] : flopsOf)
    {
        if (kinds.count(kind) == 0)
        {
            Fail("--flops would have no effect: there is no layer of the kind ", Quote(kind));
        }
    }
    return graph;
}

} // namespace

LayerGraph
ParseGraph(const std::string& text,
           const std::string& source,
           const std::map<std::string, double>& flopsOf)
try
{
    return GraphFromJson(nlohmann::json::parse(text), flopsOf);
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
