// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/ptr.h"

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

namespace ns3
{
class ErrorRateModel;
class PropagationLossModel;
} // namespace ns3

namespace ns3::sew
{

/// A kind of Wi-Fi device.
struct WifiKind
{
    bool eht = false; ///< 802.11be, and not ax
    uint32_t widthMhz = 160;
    uint32_t streams = 2; ///< and antennas
    int mcs = -1;         ///< for all data, on all streams; -1 for ideal rate control

    /// The physical layer's top rate, in bit/s.
    double GetPeak() const;

    /// TCP's buffers, in bytes: two aggregates of the longest duration, so that one fills while the
    /// other is on the air.
    double GetBuffer() const
    {
        return GetPeak() / 8 * 0.011;
    }

    /// Log-distance loss in its band.
    Ptr<PropagationLossModel> MakeLoss() const;

    /// The MPDUs that one block acknowledgment covers.
    uint32_t GetBlockAckWindow() const
    {
        return eht ? 1024 : 256;
    }
};

/// One modulation, with its number of streams. Times are in nanoseconds.
struct WifiRate
{
    int64_t preamble = 0;
    int64_t symbol = 0;
    double bitsPerSymbol = 0;
    uint32_t streams = 1;
    uint32_t capacity = 0;            ///< the bytes that fit in the longest transmission
    double noise = 0;                 ///< over its width, in watts
    double gain = 1;                  ///< from the antennas that its streams leave free
    double share = 1;                 ///< of the channel's width
    double threshold = 0;             ///< the SNR above which ideal rate control takes it
    double safeWatts = 0;             ///< above which it has no errors, without interference
    const WifiRate* answer = nullptr; ///< that of the acknowledgment

    /// Of a transmission with so many bytes.
    int64_t GetDuration(uint32_t bytes) const
    {
        constexpr double SERVICE_AND_TAIL_BITS = 22;
        const double symbols = (8.0 * bytes + SERVICE_AND_TAIL_BITS) * m_symbolsPerBit;
        return preamble + symbol * static_cast<int64_t>(symbols + 0.999999);
    }

    /// With the antennas' gain. Powers are in watts.
    double GetSnr(double signal, double interference) const
    {
        return gain * signal / (noise + interference);
    }

  private:
    friend class WifiRates;

    double m_symbolsPerBit = 0;
    int m_mcs = -1;                                       ///< -1 for a control frame's rate
    mutable std::array<std::vector<double>, 2> m_hazards; ///< by SNR, for large and small frames
    mutable std::array<std::pair<double, double>, 2> m_last{}; ///< the last SNR, and its hazard
};

/// The rates of one kind of device, with ns-3's durations, error tables and ideal rate control.
class WifiRates
{
  public:
    /// Takes the noise figure and rate control's bit error rate from ns-3's defaults.
    explicit WifiRates(const WifiKind& kind);
    ~WifiRates();
    WifiRates(const WifiRates&) = delete;
    WifiRates& operator=(const WifiRates&) = delete;

    /// The fastest for data, after this SNR was met at the rate `last`.
    const WifiRate& ChooseForData(double snr, const WifiRate& last) const;

    /// The fastest for control frames, after this SNR was met.
    const WifiRate& ChooseForControl(double snr) const;

    /// 6 Mbit/s, at which beacons and preambles go.
    const WifiRate& GetBasic() const
    {
        return m_control[0];
    }

    /// Errors in a nanosecond of an MPDU with so many bytes.
    double GetHazard(const WifiRate& rate, double snr, uint32_t bytes) const
    {
        if (snr > ERROR_FREE * rate.threshold)
        {
            return 0;
        }
        constexpr uint32_t SMALL_BYTES = 400; // below which ns-3 has a table of its own
        const bool small = bytes < SMALL_BYTES * rate.streams;
        auto& [lastSnr, hazard] = rate.m_last[small ? 1 : 0];
        return std::exchange(lastSnr, snr) == snr ? hazard
                                                  : hazard = LookUpHazard(rate, snr, small);
    }

  private:
    static constexpr double ERROR_FREE = 4; ///< times a rate's threshold

    void Complete(WifiRate& rate, double errorRate) const;
    double LookUpHazard(const WifiRate& rate, double snr, bool small) const;

    WifiKind m_kind;
    Ptr<ErrorRateModel> m_errors;
    std::array<WifiRate, 3> m_control;
    std::vector<WifiRate> m_data; ///< the fastest first
};

} // namespace ns3::sew
