// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

// What all ways of growing a tree share.

#include "sew-tree-format.h"

#include "ns3/sew-learner.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

namespace ns3::sew
{

constexpr size_t MAX_CLASSES = 256;

/// How a data set gives a missing value.
constexpr double MISSING_VALUE = -HUGE_VAL;

/// The rows of each class in a node, by weight.
using ClassTotals = std::array<uint32_t, MAX_CLASSES>;

inline size_t
CountPresent(const ClassTotals& totals, size_t classes)
{
    return classes - std::count(totals.begin(), totals.begin() + classes, 0);
}

inline bool
IsPure(const ClassTotals& totals, size_t classes)
{
    return CountPresent(totals, classes) <= 1;
}

/// How often a row is in a tree's bootstrap sample: Poisson with mean 1, from a hash, so no list is
/// kept.
inline uint8_t
BootstrapWeight(uint64_t tree, uint64_t row)
{
    constexpr std::array<uint32_t, 8> CUMULATIVE{1580030169,
                                                 3160060337,
                                                 3950075422,
                                                 4213413783,
                                                 4279248374,
                                                 4292415292,
                                                 4294609778,
                                                 4294923276};
    const auto draw = static_cast<uint32_t>(RandomBits(tree, row));
    // Few draws pass the fourth bound, so a branch there is seldom guessed wrong.
    const size_t bounds = draw < CUMULATIVE[3] ? 3 : CUMULATIVE.size();
    uint8_t weight = 0;
    for (size_t i = 0; i < bounds; ++i)
    {
        weight += draw >= CUMULATIVE[i] ? 1 : 0;
    }
    return weight;
}

/// The bits up to the highest that is set.
inline uint32_t
BitWidth(uint64_t value)
{
    return value == 0 ? 0 : 64 - __builtin_clzll(value);
}

/// A mask of 1 to 64 bits.
inline uint64_t
LowBits(uint32_t count)
{
    return UINT64_MAX >> (64 - count);
}

/// Calls the action with a size, as a constant if it is from LEAST to MOST, so that loops unroll.
template <size_t LEAST, size_t MOST, typename Action>
auto
WithSize(size_t size, Action action)
{
    if constexpr (LEAST <= MOST)
    {
        return size == LEAST ? action(std::integral_constant<size_t, LEAST>())
                             : WithSize<LEAST + 1, MOST>(size, action);
    }
    else
    {
        return action(size);
    }
}

/// A value from `low` up to, but not including, `high`.
inline double
Between(double low, double high)
{
    const double middle = low / 2 + high / 2;
    return middle >= low && middle < high ? middle : low;
}

/// The best split so far. Rows up to the threshold go left.
struct Cut
{
    uint32_t feature = 0;
    double threshold = 0;
    bool missingLeft = true; ///< where missing values go

    // The score is a fraction, which saves a division for each candidate.
    double numerator = -1;
    double denominator = 1;

    /// Takes a candidate with less Gini impurity, given each side's weight and sum of squared class
    /// weights. Missing values then go to its heavier side, unless the caller knows better.
    bool Offer(double left, double leftSquares, double right, double rightSquares)
    {
        const double top = leftSquares * right + rightSquares * left;
        const double bottom = left * right;
        if (top * denominator <= numerator * bottom)
        {
            return false;
        }
        numerator = top;
        denominator = bottom;
        missingLeft = left > right;
        return true;
    }

    bool GoesLeft(double value) const
    {
        return value == MISSING_VALUE ? missingLeft : value <= threshold;
    }

    /// The weight of the node, less the Gini impurity of each side times its weight.
    double GetScore() const
    {
        return numerator / denominator;
    }

    /// Whether no candidate was taken since the other was copied from this.
    bool HasScoreOf(const Cut& other) const
    {
        return numerator == other.numerator && denominator == other.denominator;
    }

    /// Whether both sides are pure, in a node of this weight.
    bool IsPerfect(double total) const
    {
        return numerator >= total * denominator;
    }

    bool IsFound() const
    {
        return numerator >= 0;
    }
};

/// The features that a node tries: the first sqrt(d) of its own random order that are not constant
/// in it.
class FeatureDraw
{
  public:
    explicit FeatureDraw(size_t features)
        : m_order(features)
    {
    }

    static size_t CountTried(size_t features)
    {
        return std::max<size_t>(1, static_cast<size_t>(std::sqrt(static_cast<double>(features))));
    }

    /// Offers features to `take`, which says whether one varies, until enough have.
    template <typename Take>
    void Run(uint64_t seed, Take take)
    {
        std::iota(m_order.begin(), m_order.end(), 0);
        const auto count = static_cast<uint32_t>(m_order.size());
        for (uint32_t i = 0, wanted = CountTried(count); i < count && wanted > 0; ++i)
        {
            std::swap(m_order[i],
                      m_order[i + (((RandomBits(seed, i + 2) >> 32) * (count - i)) >> 32)]);
            wanted -= take(m_order[i]) ? 1 : 0;
        }
    }

  private:
    std::vector<uint32_t> m_order;
};

/// A run of rows that belong to one node. A node's draws depend on its place in the tree alone.
struct NodeRows
{
    uint64_t first = 0;
    uint64_t count = 0;
    uint64_t seed = 0;
    uint32_t depth = 0;
};

/// Writes trees to a scratch file as they grow, so that none is ever in memory.
class TreeWriter
{
  public:
    static constexpr size_t BUFFER_BYTES = 8192;

    explicit TreeWriter(LearningContext& context)
        : m_file(BinaryFile::Scratch(context.data.GetScratchFolder())),
          m_buffer(context.ledger, BUFFER_BYTES)
    {
    }

    void Split(const Cut& cut, Work& work)
    {
        Put(static_cast<int32_t>(cut.feature) + (cut.missingLeft ? 0 : treeformat::MISSING_RIGHT),
            work);
        Put(cut.threshold, work);
    }

    /// One that no row has reached, since the bootstrap drew none, has no classes.
    void Leaf(const ClassTotals& totals, size_t classes, Work& work)
    {
        const auto present = static_cast<int32_t>(CountPresent(totals, classes));
        if (present != 1)
        {
            Put(treeformat::SHARED_LEAF - present, work);
        }
        for (size_t label = 0; label < classes; ++label)
        {
            if (totals[label] > 0 && present == 1)
            {
                Put(-1 - static_cast<int32_t>(label), work);
            }
            else if (totals[label] > 0)
            {
                Put(static_cast<uint8_t>(label), work);
                Put(totals[label], work);
            }
        }
    }

    /// Returns where the next tree will start.
    uint64_t Flush(Work& work)
    {
        m_file.Write(m_written, m_buffer.Get(), m_used, work);
        return m_written += std::exchange(m_used, 0);
    }

    const BinaryFile& GetFile() const
    {
        return m_file;
    }

  private:
    template <typename Value>
    void Put(Value value, Work& work)
    {
        if (m_used + sizeof value > BUFFER_BYTES)
        {
            Flush(work);
        }
        std::memcpy(&m_buffer[m_used], &value, sizeof value);
        m_used += sizeof value;
    }

    BinaryFile m_file;
    Storage<char> m_buffer;
    size_t m_used = 0;
    uint64_t m_written = 0;
};

/// Visits nodes in preorder. `visit` writes a node out, and returns how many of its rows it has
/// moved to the front for the left child, or nothing if no children are left to grow.
template <typename Visit>
void
GrowDepthFirst(const NodeRows& root, Visit visit)
{
    for (std::vector<NodeRows> stack{root}; !stack.empty();)
    {
        const NodeRows node = stack.back();
        stack.pop_back();
        if (const std::optional<uint64_t> left = visit(node))
        {
            stack.push_back(
                {node.first + *left, node.count - *left, RandomBits(node.seed, 1), node.depth + 1});
            stack.push_back({node.first, *left, RandomBits(node.seed + 1, 0), node.depth + 1});
        }
    }
}

/// One lane's means of growing trees.
class TreeGrower
{
  public:
    virtual ~TreeGrower() = default;

    /// The seed fixes the bootstrap sample and all draws.
    virtual void Grow(uint64_t seed, TreeWriter& writer, Work& work) = 0;
};

} // namespace ns3::sew
