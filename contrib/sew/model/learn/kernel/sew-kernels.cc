// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-kernels.h"

#include "sew-kernel-loops.h"

namespace ns3::sew
{

const std::vector<Kernels>&
GetAvailableKernels()
{
    static const std::vector<Kernels> available = [] {
        std::vector<Kernels> kernels;
#ifdef __x86_64__
        if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        {
            kernels.push_back(GetAvx2Kernels());
        }
        kernels.push_back(KernelLoops<xsimd::batch<double, xsimd::sse2>>::Get("sse2"));
#elif defined(__aarch64__)
        kernels.push_back(KernelLoops<xsimd::batch<double, xsimd::neon64>>::Get("neon"));
#endif
        kernels.push_back(KernelLoops<double>::Get("scalar"));
        return kernels;
    }();
    return available;
}

} // namespace ns3::sew
