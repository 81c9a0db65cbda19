// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace ns3::sew
{

/// What a learner has done, counted in the same way on every host.
struct Work
{
    enum Operation
    {
        MULTIPLY_ADD, ///< one term of a distance, a density or a moment
        EXPONENTIAL,
        COMPARE, ///< one step of a sort or a search
        TALLY,   ///< one value counted, tested or moved
        OPERATION_COUNT,
    };

    std::array<double, OPERATION_COUNT> operations{};
    uint64_t bytesRead = 0; ///< scratch files included
    uint64_t bytesWritten = 0;
    uint64_t seeks = 0; ///< reads that do not follow on from the last

    /// Counts the product of the factors.
    template <typename... Factors>
    void Count(Operation operation, Factors... factors)
    {
        operations[operation] += (static_cast<double>(factors) * ...);
    }

    Work& operator+=(const Work& other)
    {
        for (size_t i = 0; i < operations.size(); ++i)
        {
            operations[i] += other.operations[i];
        }
        bytesRead += other.bytesRead;
        bytesWritten += other.bytesWritten;
        seeks += other.seeks;
        return *this;
    }
};

} // namespace ns3::sew
