// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-kernel-loops.h"

namespace ns3::sew
{

Kernels
GetAvx2Kernels()
{
    return KernelLoops<xsimd::batch<double, xsimd::fma3<xsimd::avx2>>>::Get("avx2");
}

} // namespace ns3::sew
