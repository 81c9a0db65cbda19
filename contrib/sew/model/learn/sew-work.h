// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace ns3::sew
{

/// What a learner has done, counted in the same way on every host.
struct Work
{
    /// The kinds that a DeviceProfile prices, in cycles.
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

    /// The sum of each kind.
    Work operator+(const Work& other) const
    {
        return Work(*this) += other;
    }

    /// What this has more than the other, of each kind.
    Work operator-(const Work& other) const
    {
        Work more;
        for (size_t i = 0; i < operations.size(); ++i)
        {
            more.operations[i] = std::max(0.0, operations[i] - other.operations[i]);
        }
        more.bytesRead = bytesRead - std::min(bytesRead, other.bytesRead);
        more.bytesWritten = bytesWritten - std::min(bytesWritten, other.bytesWritten);
        more.seeks = seeks - std::min(seeks, other.seeks);
        return more;
    }

    /// Bytes and seeks are rounded up, so that a worst case stays one.
    Work operator*(double factor) const
    {
        const auto scale = [factor](uint64_t count) {
            return static_cast<uint64_t>(std::ceil(factor * static_cast<double>(count)));
        };
        Work scaled{operations, scale(bytesRead), scale(bytesWritten), scale(seeks)};
        for (double& count : scaled.operations)
        {
            count *= factor;
        }
        return scaled;
    }

    /// Adds each kind.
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
