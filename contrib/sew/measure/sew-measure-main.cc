// SPDX-License-Identifier: GPL-2.0-or-later

// sew-measure REQUEST runs networks on images for `sew measure`. It is a program of its own so that
// nothing else depends on ONNX Runtime.

#include "sew-measurer.h"

#include "ns3/sew-atomic-file.h"
#include "ns3/sew-error.h"

#include <iostream>

using namespace ns3::sew;

int
main(int argc, char* argv[])
try
{
    if (argc != 2)
    {
        Fail("this program works for `sew measure`");
    }
    nlohmann::json::to_cbor(Measure(nlohmann::json::from_cbor(ReadFile(argv[1]))), std::cout);
    return std::cout.flush() ? 0 : 1;
}

catch (const std::exception& error)
{
    return Error(error.what()).Report();
}
