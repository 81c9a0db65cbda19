// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-nr-radio.h"

#include "ns3/boolean.h"
#include "ns3/log.h"
#include "ns3/sew-decibels.h"
#include "ns3/sew-error.h"
#include "ns3/sew-tuning.h"
#include "ns3/three-gpp-propagation-loss-model.h"

#include <algorithm>
#include <array>
#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/sinc.hpp>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewNrRadio");

namespace
{
struct Mcs
{
    int bits;    ///< in a modulation symbol
    double rate; ///< of the code, in 1,024ths

    constexpr double GetEfficiency() const
    {
        return bits * rate / 1024;
    }

    /// The SNR in dB at which a tenth of the blocks fail. For each modulation, a line lies within
    /// 0.4 dB of the link-level curves of 5G-LENA's LDPC codes.
    constexpr double GetThreshold() const
    {
        constexpr std::array<std::pair<double, double>, 4> LINES{
            {{-2.0, 6.2}, {1.95, 3.53}, {3.8, 3.14}, {4.8, 3.04}}};
        return LINES[bits / 2 - 1].first + LINES[bits / 2 - 1].second * GetEfficiency();
    }
};

/// TS 38.214, Table 5.1.3.1-2.
constexpr std::array<Mcs, 28> MCS_TABLE{
    {{2, 120}, {2, 193}, {2, 308}, {2, 449}, {2, 602}, {4, 378},   {4, 434},
     {4, 490}, {4, 553}, {4, 616}, {4, 658}, {6, 466}, {6, 517},   {6, 567},
     {6, 616}, {6, 666}, {6, 719}, {6, 772}, {6, 822}, {6, 873},   {8, 682.5},
     {8, 711}, {8, 754}, {8, 797}, {8, 841}, {8, 885}, {8, 916.5}, {8, 948}}};

/// In dB. Without sight, UMi's paths leave the mast above the direct one, by TR 38.901's Table
/// 7.5-8. Near the mast, that is outside the beam of the gNB's rows.
double
GetElevationGain(const Vector& place)
{
    constexpr double NULL_DEPTH = 0.006; // what the paths' spread leaves of a null
    const double ground = std::hypot(place.x, place.y);
    const double zenith = std::atan2(ground, place.z);
    const double offset = std::pow(10, 3.3 - 1.5 * std::log10(std::max(10.0, ground))) * M_PI / 180;
    const double phase = M_PI / 2 * (std::cos(zenith - offset) - std::cos(zenith));
    const double factor =
        boost::math::sinc_pi(NrKind::GNB_ROWS * phase) / boost::math::sinc_pi(phase);
    return ToDecibels(NULL_DEPTH + factor * factor);
}
} // namespace

void
NrKind::Check(const std::string& bandName, const std::string& bandwidthName) const
{
    if (!(band >= 0.5e9 && band <= 100e9))
    {
        Fail(bandName, ": the channel model covers 500MHz to 100GHz");
    }
    if (bandwidth < (IsMillimetre() ? 50e6 : 10e6) || bandwidth > (IsMillimetre() ? 400e6 : 100e6))
    {
        Fail(bandwidthName, " is 10MHz to 100MHz up to 7.125GHz, and 50MHz to 400MHz above");
    }
}

Ptr<ThreeGppPropagationLossModel>
NrKind::MakeLoss() const
{
    const auto loss = CreateObject<ThreeGppUmiStreetCanyonPropagationLossModel>();
    loss->SetFrequency(band);
    loss->SetChannelConditionModel(CreateObject<AlwaysLosChannelConditionModel>());
    Tune(*loss, "ShadowingEnabled", BooleanValue(false));
    return loss;
}

NrFading::NrFading(const NrKind& kind, bool sight, const Vector& place, double uniform)
{
    using Quick = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
    const double normal = -M_SQRT2 * boost::math::erfc_inv(2 * uniform, Quick());
    m_gainDb = ToDecibels(NrKind::GNB_ROWS * kind.GetGnbColumns() * kind.GetPhoneColumns());
    // What the beams catch of the scattered paths, and how those fade over the band. These figures
    // are means and spreads of ns-3's ThreeGppChannelModel from 60 to 400 m, for the two pairs of
    // arrays.
    const bool narrow = kind.bandwidth < 50e6;
    const double scatteredDb = kind.IsMillimetre() ? -13.3 : narrow ? -6.8 : -6.1;
    if (sight)
    {
        // The direct path's share is by TR 38.901's K-factor for UMi. The others ripple on it.
        const double factorDb = 9 + 5 * normal;
        m_gainDb -= ToDecibels(1 + FromDecibels(-factorDb));
        m_selectivity = std::min(0.32, 0.5 * FromDecibels(scatteredDb - factorDb));
        return;
    }
    m_gainDb += GetElevationGain(place) + scatteredDb + (narrow ? 3.9 : 3.2) * normal;
    m_selectivity = narrow ? 0.26 : 0.32;
}

double
NrFading::GetEffectiveSnr(double snrDb) const
{
    const double mean = snrDb + m_gainDb;
    return std::min(mean, mean / (1 + m_selectivity));
}

NrRate
ChooseNrRate(const NrKind& kind, double snrDb)
{
    const Mcs& mcs = *std::prev(
        std::partition_point(MCS_TABLE.begin() + 1, MCS_TABLE.end(), [snrDb](const Mcs& each) {
            return each.GetThreshold() <= snrDb;
        }));
    NrRate rate;
    rate.snrDb = snrDb;
    const double margin = snrDb - mcs.GetThreshold();
    if (!(margin >= 0))
    {
        return rate;
    }
    constexpr double DATA_SUBCARRIERS = 11; // one is for reference signals
    constexpr double CODE_BLOCK_BITS = 8448;
    constexpr double HEADERS = 1448 / 1503.5; // of TCP, IP, PDCP and RLC
    const double bits = kind.GetBlocks() * DATA_SUBCARRIERS * mcs.GetEfficiency();
    rate.errors = margin < 0.6 ? 0.1 * FromDecibels(-margin / 0.015) : 0; // tenfold in 0.15 dB
    // A repeat lowers the code rate, but as in 5G-LENA not below the modulation's lowest.
    const Mcs& lowest = *std::find_if(MCS_TABLE.begin(), MCS_TABLE.end(), [&mcs](const Mcs& each) {
        return each.bits == mcs.bits;
    });
    rate.lostBelowDb = lowest.GetThreshold();
    rate.bytesPerSymbol = bits / 8 * (1 - 24 / CODE_BLOCK_BITS) * HEADERS / (1 + rate.errors);
    NS_LOG_LOGIC(snrDb << " dB give MCS " << &mcs - MCS_TABLE.data());
    return rate;
}

} // namespace ns3::sew
