// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-wifi-rates.h"

#include "ns3/double.h"
#include "ns3/eht-phy.h"
#include "ns3/log.h"
#include "ns3/ofdm-phy.h"
#include "ns3/propagation-loss-model.h"
#include "ns3/sew-decibels.h"
#include "ns3/sew-tuning.h"
#include "ns3/table-based-error-rate-model.h"
#include "ns3/wifi-phy.h"

#include <algorithm>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewWifiRates");

namespace
{
constexpr int64_t DATA_SYMBOL = 13'600; ///< ns, with a guard interval of 0.8 us
constexpr int64_t CONTROL_SYMBOL = 4'000;
constexpr int64_t LONGEST_TRANSMISSION = 5'484'000;

double
CountSubcarriers(uint32_t widthMhz)
{
    return widthMhz < 80 ? 234.0 * widthMhz / 20 : 980.0 * widthMhz / 80;
}

/// Older ns-3 has no 320 MHz, and errors at a given SNR do not depend on the width.
WifiTxVector
MakeVector(const WifiKind& kind, int mcs, const WifiRate& rate)
{
    WifiTxVector vector;
    vector.SetNss(rate.streams);
    if (mcs < 0)
    {
        vector.SetMode(OfdmPhy::GetOfdmRate(static_cast<uint64_t>(rate.bitsPerSymbol) * 250'000));
        vector.SetChannelWidth(20);
        vector.SetPreambleType(WIFI_PREAMBLE_LONG);
        return vector;
    }
    vector.SetMode(mcs < 12 ? HePhy::GetHeMcs(mcs) : EhtPhy::GetEhtMcs(mcs));
    vector.SetChannelWidth(std::min(kind.widthMhz, 160U));
    vector.SetPreambleType(WIFI_PREAMBLE_HE_SU);
    return vector;
}

/// The SNR at which a bit has this error rate. ns-3.37's own search never ends for 4096-QAM.
double
FindThreshold(const ErrorRateModel& errors, const WifiTxVector& vector, double errorRate)
{
    double low = -20; // dB
    double high = 60;
    while (high - low > 1e-5)
    {
        const double middle = (low + high) / 2;
        const double success =
            errors.GetChunkSuccessRate(vector.GetMode(), vector, FromDecibels(middle), 1);
        (1 - success > errorRate ? low : high) = middle;
    }
    return FromDecibels(low);
}
} // namespace

double
WifiKind::GetPeak() const
{
    return streams * CountSubcarriers(widthMhz) * (eht ? 12 : 10) * 5 / 6 / 13.6e-6;
}

Ptr<PropagationLossModel>
WifiKind::MakeLoss() const
{
    const auto loss = CreateObject<LogDistancePropagationLossModel>();
    if (widthMhz == 320)
    {
        // Free space over 1 m at 6.1 GHz; ns-3's is for 5.15.
        Tune(*loss, "ReferenceLoss", DoubleValue(48.2));
    }
    return loss;
}

WifiRates::WifiRates(const WifiKind& kind)
    : m_kind(kind),
      m_errors(CreateObject<TableBasedErrorRateModel>())
{
    const double noisePerMhz =
        GetNoise(1e6, GetDefault<DoubleValue>("ns3::WifiPhy::RxNoiseFigure"));
    const double errorRate = GetDefault<DoubleValue>("ns3::IdealWifiManager::BerThreshold");
    for (size_t i = 0; i < m_control.size(); ++i)
    {
        WifiRate& rate = m_control[i];
        rate.preamble = 5 * CONTROL_SYMBOL;
        rate.symbol = CONTROL_SYMBOL;
        rate.bitsPerSymbol = 24 << i;
        rate.noise = 20 * noisePerMhz;
        rate.gain = kind.streams;
        rate.share = 20.0 / kind.widthMhz;
        Complete(rate, errorRate);
        rate.answer = &rate;
    }
    for (int mcs = 0; mcs < (kind.eht ? 14 : 12); ++mcs)
    {
        for (uint32_t streams = 1; streams <= kind.streams; ++streams)
        {
            if (kind.mcs >= 0 && (mcs != kind.mcs || streams != kind.streams))
            {
                continue;
            }
            WifiRate& rate = m_data.emplace_back();
            rate.m_mcs = mcs;
            rate.streams = streams;
            const WifiTxVector vector = MakeVector(kind, mcs, rate);
            // On a subcarrier, in twelfths, which every code rate gives whole.
            const double bits =
                std::round(12 * 13.6e-6 *
                           static_cast<double>(vector.GetMode().GetDataRate(vector)) / streams /
                           CountSubcarriers(std::min(kind.widthMhz, 160U))) /
                12;
            // 802.11be has one more signal field.
            rate.preamble =
                WifiPhy::CalculatePhyPreambleAndHeaderDuration(MakeVector(kind, 0, rate))
                    .GetNanoSeconds() +
                (kind.eht ? CONTROL_SYMBOL : 0);
            rate.symbol = DATA_SYMBOL;
            rate.bitsPerSymbol = streams * CountSubcarriers(kind.widthMhz) * bits;
            const int64_t symbols = (LONGEST_TRANSMISSION - rate.preamble) / DATA_SYMBOL;
            rate.capacity =
                static_cast<uint32_t>(static_cast<double>(symbols) * rate.bitsPerSymbol / 8) - 3;
            rate.noise = kind.widthMhz * noisePerMhz;
            rate.gain = 1.0 * kind.streams / streams;
            Complete(rate, errorRate);
            rate.answer = &m_control[bits >= 2 ? 2 : bits >= 1 ? 1 : 0];
            NS_LOG_INFO("MCS " << mcs << " on " << streams << " streams needs "
                               << ToDecibels(rate.threshold) << " dB");
        }
    }
    std::stable_sort(m_data.begin(), m_data.end(), [](const WifiRate& a, const WifiRate& b) {
        return a.bitsPerSymbol >
               b.bitsPerSymbol + 0.1; // of two that differ by rounding, the lower MCS
    });
}

WifiRates::~WifiRates() = default;

void
WifiRates::Complete(WifiRate& rate, double errorRate) const
{
    rate.threshold = FindThreshold(*m_errors, MakeVector(m_kind, rate.m_mcs, rate), errorRate);
    rate.safeWatts = ERROR_FREE * rate.threshold / rate.GetSnr(1, 0);
    rate.m_symbolsPerBit = 1 / rate.bitsPerSymbol;
}

const WifiRate&
WifiRates::ChooseForData(double snr, const WifiRate& last) const
{
    const double whole = snr * last.streams * last.share; // for one stream on the whole width
    return *std::find_if(m_data.begin(), m_data.end() - 1, [whole](const WifiRate& rate) {
        return rate.threshold * rate.streams < whole;
    });
}

const WifiRate&
WifiRates::ChooseForControl(double snr) const
{
    return m_control[snr > m_control[2].threshold ? 2 : snr > m_control[1].threshold ? 1 : 0];
}

double
WifiRates::LookUpHazard(const WifiRate& rate, double snr, bool small) const
{
    constexpr double STEP_DB = 0.02;
    constexpr double LOWEST_DB = -12; // from the threshold
    const auto step = static_cast<size_t>(
        std::max(0.0, (ToDecibels(snr / rate.threshold) - LOWEST_DB) / STEP_DB + 0.5));
    std::vector<double>& hazards = rate.m_hazards[small ? 1 : 0];
    if (step >= hazards.size())
    {
        hazards.resize(step + 1, NAN);
    }
    if (std::isnan(hazards[step]))
    {
        const WifiTxVector vector = MakeVector(m_kind, rate.m_mcs, rate);
        const uint64_t bits = small ? 8 * 32 : 8 * 1458; // the sizes of ns-3's two tables
        const double success = m_errors->GetChunkSuccessRate(
            vector.GetMode(),
            vector,
            rate.threshold * FromDecibels(LOWEST_DB + STEP_DB * static_cast<double>(step)),
            bits);
        hazards[step] = -std::log(std::max(success, 1e-300)) / static_cast<double>(bits) *
                        rate.bitsPerSymbol / rate.streams / static_cast<double>(rate.symbol);
    }
    return hazards[step];
}

} // namespace ns3::sew
