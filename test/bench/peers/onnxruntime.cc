// SPDX-License-Identifier: GPL-2.0-or-later

// Prints the CPU seconds that ONNX Runtime takes to run a whole model once, on one thread and with
// its own defaults otherwise.

#include <cstring>
#include <ctime>
#include <iostream>
#include <onnxruntime_cxx_api.h>

int
main(int argc, char* argv[])
try
{
    constexpr int RUNS = 100;
    const Ort::Env runtime(ORT_LOGGING_LEVEL_FATAL);
    Ort::SessionOptions options;
    options.SetIntraOpNumThreads(1);
    Ort::Session session(runtime, argv[argc - 1], options);
    const Ort::AllocatorWithDefaultOptions allocator;
    const Ort::TypeInfo type = session.GetInputTypeInfo(0);
    const auto info = type.GetTensorTypeAndShapeInfo();
    const auto shape = info.GetShape();
    Ort::Value input =
        Ort::Value::CreateTensor(allocator, shape.data(), shape.size(), info.GetElementType());
    const bool half = info.GetElementType() == ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT16;
    std::memset(input.GetTensorMutableRawData(),
                half ? 0x38 : 0x3e,
                info.GetElementCount() * (half ? 2 : 4)); // grey
    const auto inputName = session.GetInputNameAllocated(0, allocator);
    const auto outputName = session.GetOutputNameAllocated(0, allocator);
    const char* in = inputName.get();
    const char* out = outputName.get();
    std::clock_t start = 0;
    for (int run = -3; run < RUNS; ++run)
    {
        start = run == 0 ? std::clock() : start;
        session.Run(Ort::RunOptions(), &in, &input, 1, &out, 1);
    }
    std::cout << static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / RUNS << '\n';
}

catch (const std::exception& error)
{
    std::cerr << error.what() << '\n';
    return 1;
}
