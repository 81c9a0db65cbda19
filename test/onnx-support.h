// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "support.h"

#include <nlohmann/json.hpp>

namespace ns3::sew
{

/// Turns a model in protobuf's text form into net.onnx.
inline const std::string ENCODE_ONNX =
    "protoc -I/usr/include --encode=onnx.ModelProto onnx/onnx.proto >net.onnx";

/// Skips its tests in a build without the importer.
class Onnx : public Fixture
{
  protected:
    void SetUp() override
    {
        Fixture::SetUp();
        if (Shell("command -v sew-onnx").status != 0)
        {
            GTEST_SKIP() << "this needs sew-onnx";
        }
    }
};

/// The parts of a model in protobuf's text form.
namespace proto
{

enum Type
{
    FP32 = 1,
    UINT8 = 2,
    INT32 = 6,
    INT64 = 7,
    BOOL = 9,
    FP16 = 10,
};

using Sides = std::vector<int64_t>;

/// `field` is input, output or value_info. A negative side is named "n".
inline std::string
Info(const std::string& field, const std::string& name, const Sides& sides, Type type = FP32)
{
    std::string shape;
    for (const int64_t side : sides)
    {
        shape += side < 0 ? "dim { dim_param: 'n' }" : Concat("dim { dim_value: ", side, '}');
    }
    return Concat(field, "{ name: '", name, "' type { tensor_type { elem_type: ", type) +
           " shape {" + shape + "}}}}";
}

inline std::string
Input(const std::string& name, const Sides& sides, Type type = FP32)
{
    return Info("input", name, sides, type);
}

/// A constant; `data` is empty where the values do not matter.
inline std::string
Weights(const std::string& name, const Sides& sides, Type type = FP32, const std::string& data = "")
{
    return Concat("initializer { name: '", name, "' data_type: ", type) + " dims: [" +
           ListOf(sides) + "] " + data + '}';
}

inline std::string
List(const std::string& name, const Sides& values)
{
    return Weights(name,
                   {static_cast<int64_t>(values.size())},
                   INT64,
                   "int64_data: [" + ListOf(values) + ']');
}

inline std::string
Int(const std::string& name, int64_t value)
{
    return Concat("attribute { name: '", name, "' type: INT i: ", value, '}');
}

inline std::string
Ints(const std::string& name, const Sides& values)
{
    return Concat("attribute { name: '", name, "' type: INTS ints: [", ListOf(values), "]}");
}

inline std::string
Text(const std::string& name, const std::string& value)
{
    return Concat("attribute { name: '", name, "' type: STRING s: '", value, "'}");
}

inline std::string
Body(const std::string& name, const std::string& graph, const std::string& result)
{
    return Concat("attribute { name: '", name, "' type: GRAPH g {", graph) + "output { name: '" +
           result + "' }}}";
}

/// From "[DOMAIN:]OPERATOR INPUT... > OUTPUT...", where "-" is one that is left out.
inline std::string
Node(const std::string& line, const std::string& attributes = "")
{
    const auto words = Words(line);
    const size_t colon = words[0].find(':');
    const std::string domain = colon == std::string::npos ? "" : words[0].substr(0, colon);
    std::string text = Concat("node { op_type: '", words[0].substr(colon + 1), "' domain: '") +
                       (domain == "ms" ? "com.microsoft" : domain) + "' ";
    const auto arrow = std::find(words.begin(), words.end(), ">");
    for (auto word = words.begin() + 1; word != words.end(); ++word)
    {
        if (word != arrow)
        {
            text +=
                Concat(word < arrow ? "input: '" : "output: '", *word == "-" ? "" : *word, "' ");
        }
    }
    return text + attributes + '}';
}

/// Writes net.onnx.
inline void
Write(const std::string& graph, int opset = 17, const std::string& functions = "")
{
    WriteFile("net.txtpb",
              Concat("ir_version: 8 opset_import { version: ", opset, "} graph {", graph, '}') +
                  functions);
    const Exit exit = Shell(ENCODE_ONNX + " <net.txtpb");
    ASSERT_EQ(exit.status, 0) << exit.err;
}

} // namespace proto

} // namespace ns3::sew
