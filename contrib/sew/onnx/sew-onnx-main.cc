// SPDX-License-Identifier: GPL-2.0-or-later

// sew-onnx MODEL [INPUT_SHAPES [TENSOR_SHAPES]] prints an ONNX model's layer graph as JSON. It is a
// program of its own so that protobuf never enters the ns-3 module.

#include "sew-onnx-importer.h"

#include "ns3/sew-error.h"

#include <cstring>
#include <fstream>
#include <iostream>

using namespace ns3::sew;

int
main(int argc, char* argv[])
try
{
    if (argc < 2 || argc > 4)
    {
        Fail("write sew-onnx MODEL [INPUT_SHAPES [TENSOR_SHAPES]]");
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
    std::cout << ImportModel(model,
                             {model.graph(), argc > 2 ? argv[2] : "", argc > 3 ? argv[3] : ""})
                     .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)
              << '\n';
    return std::cout.flush() ? 0 : 1;
}

catch (const std::exception& error)
{
    return Error(error.what()).Report();
}
