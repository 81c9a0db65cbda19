// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/ptr.h"
#include "ns3/vector.h"

#include <cmath>
#include <string>

namespace ns3
{
class ThreeGppPropagationLossModel;
}

namespace ns3::sew
{

/// An NR carrier, with the devices that both levels assume for it.
struct NrKind
{
    static constexpr double PHONE_DBM = 23;
    static constexpr double GNB_DBM = 35;
    static constexpr unsigned GNB_ROWS = 4;

    double band = 0; ///< Hz
    double bandwidth = 0;

    /// Refuses what the channel model or the numerology does not cover, under these names.
    void Check(const std::string& bandName, const std::string& bandwidthName) const;

    /// Whether it is in the second frequency range.
    bool IsMillimetre() const
    {
        return band > 7.125e9;
    }

    /// A slot lasts 1 ms / 2 to this power.
    int GetNumerology() const
    {
        return IsMillimetre() ? 3 : 1;
    }

    /// Of its antenna array.
    unsigned GetGnbColumns() const
    {
        return IsMillimetre() ? 8 : 4;
    }

    /// Of its one row of antennas.
    unsigned GetPhoneColumns() const
    {
        return IsMillimetre() ? 4 : 1;
    }

    /// The resource blocks between the guard bands.
    int GetBlocks() const
    {
        return static_cast<int>(0.96 * bandwidth / (180e3 * (1 << GetNumerology())));
    }

    /// Their width, in Hz.
    double GetUsedWidth() const
    {
        return GetBlocks() * 180e3 * (1 << GetNumerology());
    }

    /// In bit/s: 256-QAM's top efficiency, less the guard bands.
    double GetPeak() const
    {
        return 7.4 * 0.96 * bandwidth;
    }

    /// TCP's buffers, in bytes, for this one-way delay behind the core in seconds.
    double GetBuffer(double delay) const
    {
        return GetPeak() / 8 * (2 * delay + (IsMillimetre() ? 0.006 : 0.012));
    }

    /// 3GPP's urban micro, in line of sight and without shadowing.
    Ptr<ThreeGppPropagationLossModel> MakeLoss() const;
};

/// What antennas and multipath make of the SNR, with both beams on the direct path.
class NrFading
{
  public:
    /// How far a phone moves before it gets a new draw: about TR 38.901's correlation distances.
    static constexpr double METRES = 10;

    NrFading() = default;

    /// One draw, from a uniform number, for a phone at this place as seen from the gNB.
    NrFading(const NrKind& kind, bool sight, const Vector& place, double uniform);

    /// In dB: the SNR of a flat channel that decodes as well as this one does, given the SNR
    /// between two single antennas.
    double GetEffectiveSnr(double snrDb) const;

  private:
    double m_gainDb = 0;
    double m_selectivity = 0;
};

/// What a phone's channel carries in one direction.
struct NrRate
{
    double snrDb = -HUGE_VAL;
    double bytesPerSymbol = 0;      ///< of TCP's payload, with HARQ's repeats paid for
    double errors = 0;              ///< the share of blocks that need one more try
    double lostBelowDb = -HUGE_VAL; ///< the SNR at which HARQ can no longer mend its blocks
};

/// By TS 38.214's table with 256-QAM: the highest MCS that loses at most a tenth of its blocks.
NrRate ChooseNrRate(const NrKind& kind, double snrDb);

} // namespace ns3::sew
