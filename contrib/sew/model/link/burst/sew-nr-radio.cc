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
    {{2, 120}, {2, 193}, {2, 308}, {2, 449}, {2, 602},   {4, 378},   {4, 434},
     {4, 490}, {4, 553}, {4, 616}, {4, 658}, {6, 466},   {6, 517},   {6, 567},
     {6, 616}, {6, 666}, {6, 719}, {6, 772}, {6, 822},   {6, 873},   {8, 682.5},
     {8, 711}, {8, 754}, {8, 797}, {8, 841}, {8, 885},   {8, 916.5}, {8, 948}}};

constexpr int HARQ_TRIES = 4;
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

NrFading::NrFading(const NrKind& kind, bool sight, double uniform)
{
    using Quick = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
    const double normal = -M_SQRT2 * boost::math::erfc_inv(2 * uniform, Quick());
    m_gainDb = ToDecibels(NrKind::GNB_ROWS * kind.GetGnbColumns() * kind.GetPhoneColumns());
    if (sight)
    {
        // The beams catch the direct path alone. Its share is by TR 38.901's K-factor for UMi.
        m_gainDb -= ToDecibels(1 + FromDecibels(-(9 + 5 * normal)));
        return;
    }
    // They catch a few of the clusters, and those fade over the band. These figures are the means
    // and spreads of ns-3's ThreeGppChannelModel from 25 to 400 m and 0.9 to 60 GHz.
    m_gainDb += (kind.IsMillimetre() ? -14.3 : -9.7) + 3.1 * normal;
    m_selectivity = kind.bandwidth < 50e6 ? 0.26 : 0.32;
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
    const double margin = snrDb - mcs.GetThreshold();
    NrRate rate;
    rate.snrDb = snrDb;
    rate.lostBelowDb = mcs.GetThreshold() - ToDecibels(HARQ_TRIES);
    if (!(snrDb >= rate.lostBelowDb))
    {
        return rate;
    }
    // Errors fall tenfold in 0.15 dB. Below the lowest MCS, each repeat adds its power.
    rate.errors = margin >= 0 && margin < 0.5 ? 0.1 * FromDecibels(-margin / 0.015) : 0;
    rate.repeats = margin >= 0 ? 0 : static_cast<int>(FromDecibels(-margin));
    constexpr double DATA_SUBCARRIERS = 11; // one is for reference signals
    constexpr double CHECKSUMS = 1 - 24.0 / 8448;
    constexpr double HEADERS = 1448 / 1503.5; // of TCP, IP, PDCP and RLC
    rate.bytesPerSymbol = kind.GetBlocks() * DATA_SUBCARRIERS * mcs.GetEfficiency() / 8 * CHECKSUMS *
                          HEADERS / (1 + rate.errors + rate.repeats);
    NS_LOG_LOGIC(snrDb << " dB give MCS " << &mcs - MCS_TABLE.data());
    return rate;
}

} // namespace ns3::sew
