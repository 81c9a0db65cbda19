// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-class-histogram.h"
#include "sew-packed-data.h"

namespace ns3::sew
{

/**
 * Finds the best cut of a node's packed rows without sorting them, in rounds of one pass each. The
 * first counts each tried feature in bins of its leading bits. Later ones count again, more finely,
 * just the bins within which a better cut could lie.
 */
class CutSearch
{
  public:
    /// Only near ties at very many places need more. Then the best cut so far has to do.
    static constexpr size_t MOST_ROUNDS = 16;

    static uint64_t GetBytes(size_t slots, size_t classes);

    CutSearch(MemoryLedger& ledger, const PackedData& packed, size_t slots, size_t classes);

    /// Starts on a node of so many rows.
    void Start(const ClassTotals& totals, uint64_t rows);

    /// Tries a feature, given one row's code and the bits in which others differ from it.
    void Try(uint32_t feature, uint64_t code, uint64_t varying);

    /// Adds some of the node's rows to this round.
    void Count(const uint64_t* rows, size_t count, Work& work);

    /// Ends the round. True if the search needs another.
    bool Scan(Work& work);

    /// Whether several more rounds are likely. Then it pays to call Sift first.
    bool IsWorthSifting() const;

    /// After the first round, moves the rows that later ones need to the front, and counts them.
    size_t Sift(uint64_t* rows, size_t count, Work& work) const;

    const PackedCut& GetCut() const
    {
        return m_cut;
    }

  private:
    /// A run of equal bins of a feature's codes. In the first round, it holds all rows.
    struct Window
    {
        uint32_t feature;
        uint32_t shift; ///< a bin has 2^shift codes
        uint32_t bins;
        uint64_t low;
        double bound;
        ClassHistogram::Missing missing;
        std::vector<uint32_t> before; ///< the histogram's columns, of the rows below it
    };

    /// The bins of a feature's first round that later rounds look into.
    struct Sieve
    {
        PackedData::Field leading;
        std::array<uint8_t, MAX_BINS> open;
    };

    /// Where a row has its bin of a first round's window.
    PackedData::Field GetLeading(const Window& window) const;

    /// Counts rows by their leading bits, in so many windows from a slot on.
    template <size_t WINDOWS, bool FEW>
    void CountLeading(size_t slot, const uint8_t* first, const uint8_t* end);

    template <bool FEW>
    void CountAllLeading(const uint8_t* first, const uint8_t* end);

    /// Counts those of the rows that lie within a slot's window.
    void CountWithin(size_t slot, const uint8_t* first, const uint8_t* end);

    /// Makes windows of the bins that could hold a cut with more than this score.
    void OpenWindows(double best, Work& work);

    /// Takes the most promising windows for the next round.
    void ChooseWindows(double best);

    const PackedData& m_packed;
    size_t m_slots;
    ClassHistogram m_histogram;
    MemoryLedger::Claim m_claim;
    std::vector<Window> m_windows; ///< of this round, by slot
    std::vector<Window> m_waiting;
    std::vector<Sieve> m_sieves;
    std::vector<ClassHistogram::BinSet> m_used;
    std::vector<ClassHistogram::OpenBin> m_open;
    bool m_few = false; ///< rows, so that noting their bins is quicker than looking for them
    size_t m_round = 0;
    PackedCut m_cut;
};

} // namespace ns3::sew
