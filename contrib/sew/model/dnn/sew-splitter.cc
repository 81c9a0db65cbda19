// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-splitter.h"

#include "ns3/sew-error.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

namespace ns3::sew
{

namespace
{

/// Times are summed in picoseconds, so that equal sums compare equal.
constexpr double TICKS_PER_SECOND = 1e12;

struct SplitCandidate
{
    enum Measure
    {
        GLASSES_FLOPS,
        GLASSES_TICKS,
        PHONE_TICKS,
        ALL_TICKS,
        TO_PHONE,
        TO_CLOUD,
    };

    std::array<int64_t, 6> measures;
    uint32_t first;
    uint32_t second;

    bool Dominates(const SplitCandidate& other) const
    {
        return std::equal(measures.begin(),
                          measures.end(),
                          other.measures.begin(),
                          std::less_equal<>());
    }
};

/// Sums over the layers before each cut.
struct CutSums
{
    std::vector<int64_t> flops{0};
    std::array<std::vector<int64_t>, 3> ticks{{{0}, {0}, {0}}};

    CutSums(const LayerGraph& graph, const SplitSettings& settings)
    {
        const auto append = [](std::vector<int64_t>& sums, double value) {
            if (!(value >= 0 && static_cast<double>(sums.back()) + value < 1e18))
            {
                Fail("the network takes more than the limit of 1e18 FLOPs or 1e6 s on a device");
            }
            sums.push_back(sums.back() + static_cast<int64_t>(std::ceil(value - 1e-3)));
        };
        for (size_t layer = 0; layer < graph.GetLayers().size(); ++layer)
        {
            const double work = graph.GetLayers()[layer].flops;
            append(flops, work);
            for (size_t device = 0; device < ticks.size(); ++device)
            {
                const auto& measured = settings.layerSeconds[device];
                append(ticks[device],
                       TICKS_PER_SECOND * (measured.empty() ? work / settings.flopRates[device]
                                                            : measured.at(layer)));
            }
        }
    }

    Partition Between(size_t device, size_t from, size_t to) const
    {
        return {static_cast<double>(ticks[device][to] - ticks[device][from]) / TICKS_PER_SECOND,
                static_cast<double>(flops[to] - flops[from])};
    }

    Split Divide(const SplitSettings& settings,
                 std::array<size_t, 2> cuts,
                 std::array<double, 2> bytes) const
    {
        const auto part = [&](size_t device, size_t from, size_t to, double in, double out) {
            Partition own = Between(device, from, to);
            const DeviceOverhead& overhead = settings.overheads[device];
            own.seconds += device == 0 || in > 0 ? overhead.fixed + in * overhead.perByteIn +
                                                       out * overhead.perByteOut
                                                 : 0;
            return own;
        };
        return {static_cast<uint32_t>(bytes[0]),
                static_cast<uint32_t>(bytes[1]),
                part(0, 0, cuts[0], 0, bytes[0]),
                part(1, cuts[0], cuts[1], bytes[0], bytes[1]),
                part(2, cuts[1], flops.size() - 1, bytes[1], 0)};
    }
};

/// Adds the splits with this first cut, but for those that the one before dominates.
void
AddCandidates(std::vector<SplitCandidate>& candidates,
              uint32_t first,
              const CutSums& sums,
              const std::vector<int64_t>& sent,
              int64_t maxBytes)
{
    const size_t end = sent.size() - 1;
    for (uint32_t second = first; second <= end; ++second)
    {
        const int64_t phone = sums.ticks[1][second] - sums.ticks[1][first];
        const int64_t all =
            sums.ticks[0][first] + phone + sums.ticks[2][end] - sums.ticks[2][second];
        const SplitCandidate candidate{
            {sums.flops[first], sums.ticks[0][first], phone, all, sent[first], sent[second]},
            first,
            second};
        if (sent[second] <= maxBytes &&
            (candidates.empty() || !candidates.back().Dominates(candidate)))
        {
            candidates.push_back(candidate);
        }
    }
}

/// The kept splits whose first cuts are alike in work and bytes, by rising time on the phone.
struct SplitFront
{
    int64_t toPhone = 0;
    std::vector<SplitCandidate> splits{};
    std::vector<int64_t> leastToCloud{}; ///< of each split and those before it

    void Add(const SplitCandidate& split)
    {
        splits.push_back(split);
        leastToCloud.push_back(std::min(split.measures[SplitCandidate::TO_CLOUD],
                                        leastToCloud.empty() ? INT64_MAX : leastToCloud.back()));
    }

    bool Dominates(const SplitCandidate& other) const
    {
        size_t count =
            std::partition_point(splits.begin(),
                                 splits.end(),
                                 [&other](const SplitCandidate& split) {
                                     return split.measures[SplitCandidate::PHONE_TICKS] <=
                                            other.measures[SplitCandidate::PHONE_TICKS];
                                 }) -
            splits.begin();
        for (; count > 0 && leastToCloud[count - 1] <= other.measures[SplitCandidate::TO_CLOUD];
             --count)
        {
            if (splits[count - 1].Dominates(other))
            {
                return true;
            }
        }
        return false;
    }
};

std::vector<SplitCandidate>
FindUndominated(const CutSums& sums,
                const std::vector<int64_t>& sent,
                int64_t maxBytes,
                const std::string& setting)
{
    // In the order of their measures, whatever dominates a split comes before it.
    std::map<std::array<int64_t, 3>, std::vector<uint32_t>> firstCuts;
    for (uint32_t cut = 0; cut < sent.size(); ++cut)
    {
        if (sent[cut] <= maxBytes)
        {
            firstCuts[{sums.flops[cut], sums.ticks[0][cut], sent[cut]}].push_back(cut);
        }
    }
    std::vector<SplitFront> fronts;
    std::vector<SplitCandidate> kept;
    for (const auto& [key, cuts] : firstCuts)
    {
        std::vector<SplitCandidate> candidates;
        for (const uint32_t cut : cuts)
        {
            AddCandidates(candidates, cut, sums, sent, maxBytes);
        }
        SplitFront own{key[2]};
        for (const SplitFront& front : fronts)
        {
            if (front.toPhone <= own.toPhone)
            {
                candidates.erase(
                    std::remove_if(candidates.begin(),
                                   candidates.end(),
                                   [&front](const auto& split) { return front.Dominates(split); }),
                    candidates.end());
            }
        }
        std::stable_sort(candidates.begin(), candidates.end(), [](const auto& a, const auto& b) {
            return a.measures < b.measures;
        });
        for (const SplitCandidate& candidate : candidates)
        {
            if (!own.Dominates(candidate))
            {
                own.Add(candidate);
                kept.push_back(candidate);
            }
        }
        if (kept.size() > SplitProfile::MAX_CONFIGURATIONS)
        {
            Fail("the network has more useful splits than the limit of ",
                 SplitProfile::MAX_CONFIGURATIONS,
                 "; leave out the large tensors with ",
                 setting);
        }
        fronts.push_back(std::move(own));
    }
    return kept;
}

} // namespace

std::vector<CutSplit>
FindSplits(const LayerGraph& graph, const SplitSettings& settings)
{
    const size_t end = graph.GetLayers().size();
    if (graph.GetFlops() == 0)
    {
        Fail("the network has no layer that takes FLOPs");
    }
    const CutSums sums(graph, settings);
    const auto bytes = graph.GetCutBytes(settings.bytesPerValue, settings.bytesPerInputValue);
    std::vector<int64_t> sent(end + 1); // a cut that no tensor crosses still takes a message
    std::transform(bytes.begin(), bytes.end() - 1, sent.begin(), [](uint64_t size) {
        return std::clamp<uint64_t>(size, 1, INT64_MAX);
    });
    for (size_t cut = 0; cut < end && !settings.cuts.empty(); ++cut)
    {
        sent[cut] = std::binary_search(settings.cuts.begin(), settings.cuts.end(), cut) ? sent[cut]
                                                                                        : INT64_MAX;
    }
    auto kept =
        FindUndominated(sums,
                        sent,
                        static_cast<int64_t>(std::min<uint64_t>(settings.maxTensorBytes,
                                                                SplitProfile::MAX_TENSOR_BYTES)),
                        settings.NameOf("maxTensorBytes"));
    const auto rank = [end](const SplitCandidate& split) {
        return std::tuple(split.first != end, split.second != end, split.first, split.second);
    };
    std::sort(kept.begin(), kept.end(), [&rank](const auto& a, const auto& b) {
        return rank(a) < rank(b);
    });

    std::vector<CutSplit> splits;
    splits.reserve(kept.size());
    for (const auto& [measures, first, second] : kept)
    {
        splits.push_back({first,
                          second,
                          sums.Divide(settings,
                                      {first, second},
                                      {static_cast<double>(measures[SplitCandidate::TO_PHONE]),
                                       static_cast<double>(measures[SplitCandidate::TO_CLOUD])})});
    }
    return splits;
}

Split
MakeSplit(const LayerGraph& graph,
          const SplitSettings& settings,
          std::array<size_t, 2> cuts,
          std::array<double, 2> bytes)
{
    return CutSums(graph, settings).Divide(settings, cuts, bytes);
}

SplitProfile
ToProfile(const std::vector<CutSplit>& splits)
{
    std::vector<Split> plain(splits.size());
    std::transform(splits.begin(), splits.end(), plain.begin(), [](const CutSplit& cut) {
        return cut.split;
    });
    return SplitProfile(std::move(plain));
}

} // namespace ns3::sew
