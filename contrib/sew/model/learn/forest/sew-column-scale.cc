// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-column-scale.h"

#include "sew-tree.h"

#include <cstring>

namespace ns3::sew
{

namespace
{
constexpr uint64_t SIGN_BIT = uint64_t{1} << 63;

/// A sample with this many different values shows where they crowd.
constexpr size_t TELLING_SAMPLE = 8192;

/// The step that keeps the values of all rows apart, judged by the gaps in their sample.
double
ChooseFineStep(const double* first, const double* end, double leastGap, double sampledShare)
{
    // Rows outside the sample lie closer, by the share that it has of them. The usual gap is a
    // geometric mean, which a few far values do not sway.
    constexpr size_t RUN = 8;
    std::array<double, RUN> recent{};
    double exponents = 0;
    double leastRun = HUGE_VAL;       // of so many gaps in a row
    double besideRepeated = HUGE_VAL; // the least gap next to a value that several rows have
    size_t gaps = 0;
    for (const double* value = first + 1; value < end; ++value)
    {
        if (const double gap = value[0] - value[-1]; gap > 0)
        {
            exponents += std::ilogb(gap);
            const double earlier = std::exchange(recent[gaps % RUN], value[-1]);
            leastRun = ++gaps > RUN ? std::min(leastRun, value[-1] - earlier) : leastRun;
            const bool repeated = (value > first + 1 && value[-2] == value[-1]) ||
                                  (value + 1 < end && value[1] == value[0]);
            besideRepeated = repeated ? std::min(besideRepeated, gap) : besideRepeated;
        }
    }
    const double range = end[-1] - *first;
    if (gaps >= TELLING_SAMPLE)
    {
        return std::min({range / (0x1p24 - 4), besideRepeated / 4, sampledShare * leastRun / RUN});
    }
    const double usualGap =
        std::ldexp(sampledShare, static_cast<int>(exponents / static_cast<double>(gaps)));
    return std::min({range / (0x1p32 - 4), leastGap / 4, usualGap / 1024});
}
} // namespace

ColumnScale::ColumnScale(const double* sample, size_t count, uint64_t rows)
{
    const double* const end = sample + count;
    const double* const first = std::upper_bound(sample, end, MISSING_VALUE);
    if (first == end)
    {
        return;
    }
    m_least = *first;
    m_most = end[-1];
    m_first = first == sample ? 0 : 1;
    if (m_least == m_most)
    {
        return;
    }
    double leastGap = HUGE_VAL;
    for (const double* value = first + 1; value < end; ++value)
    {
        leastGap = value[-1] < value[0] ? std::min(leastGap, value[0] - value[-1]) : leastGap;
    }
    m_fineStep =
        ChooseFineStep(first,
                       end,
                       leastGap,
                       std::min(1.0, static_cast<double>(count) / static_cast<double>(rows)));
    const double range = m_most - m_least;
    constexpr double ROUNDING = 0x1p-49;
    for (const double step : {range / std::round(range / leastGap), 1.0})
    {
        SetStep(step, ROUNDING);
        if (m_step > std::max(m_fineStep, 64 * ROUNDING * std::max(-m_least, m_most)) &&
            m_step < 1.5 * leastGap &&
            std::none_of(first, end, [this](double x) { return IsOffGrid(x, Encode(x)); }))
        {
            return;
        }
    }
    LeaveGrid();
}

void
ColumnScale::LeaveGrid()
{
    SetStep(m_fineStep, HUGE_VAL);
}

void
ColumnScale::Refine()
{
    const double finest = (m_most - m_least) / (0x1p47 - 4);
    SetStep(m_step > 16 * finest ? finest : 0, HUGE_VAL);
}

void
ColumnScale::SetStep(double step, double tolerance)
{
    // With more steps than this, rounding would blur them.
    const bool usable = step > 1e-300 && (m_most - m_least) / step < 0x1p48;
    m_step = usable ? step : 0;
    m_perStep = usable ? 1 / step : 0;
    m_tolerance = tolerance;
    m_first = HasGaps() ? 1 + std::floor((m_most - m_least) * m_perStep / 64) : 0;
}

uint32_t
ColumnScale::CountBits() const
{
    return m_step == 0 ? 64 : BitWidth(Encode(m_most));
}

uint64_t
ColumnScale::EncodeWhole(double value)
{
    const double plain = value == 0 ? 0 : value; // minus zero equals zero
    uint64_t bits = 0;
    std::memcpy(&bits, &plain, sizeof bits);
    return bits >= SIGN_BIT ? ~bits : bits | SIGN_BIT;
}

double
ColumnScale::Decode(uint64_t code) const
{
    if (code == 0 && HasGaps())
    {
        return MISSING_VALUE;
    }
    if (m_step > 0)
    {
        return OnStep(code);
    }
    const uint64_t bits = code >= SIGN_BIT ? code ^ SIGN_BIT : ~code;
    double value = 0;
    std::memcpy(&value, &bits, sizeof value);
    return value;
}

} // namespace ns3::sew
