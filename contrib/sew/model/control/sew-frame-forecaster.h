// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-cost-model.h"

#include <vector>

namespace ns3::sew
{

/// What a device knows of its own set-up, besides the profile.
struct Deployment
{
    Time frameInterval = Time::Max();
    Time timeout = Time::Max();
    Time wifiDelay{}; ///< one way, as far as a measured rate leaves it out
    Time cellDelay{};
    double glassesSpeed = 1; ///< times faster than the profile's device
    double phoneSpeed = 1;
    double cloudSpeed = 1;
    uint32_t phoneResultBytes = 0;
    uint32_t cloudResultBytes = 0;
    bool cloudVaries = true; ///< the cloud's time is exponential, and not constant
    bool ratesReact = false; ///< other users' traffic and our own move the rates that we see
};

/// What one frame would meet.
struct Forecast
{
    double latency = 0;  ///< seconds, with the cloud's mean time
    double joules = 0;   ///< on the glasses
    double cost = 0;     ///< without that of a violation
    double risk = 0;     ///< the chance of a violation
    double headroom = 0; ///< how many times slower the links could be; under 1 if they are too slow
};

/**
 * What a frame would take in each configuration, at constant rates and with no queue before it. It
 * rounds each stage as the simulation does, so for frames that never meet it is exact.
 */
class FrameForecaster
{
  public:
    FrameForecaster(Ptr<const CostModel> model, const Deployment& deployment);

    const Deployment& GetDeployment() const
    {
        return m_deployment;
    }

    /// Rates are in bit/s, and may be zero or infinite.
    Forecast Predict(uint32_t config, double wifi, double cell) const;

    /// The frame's cost if the cloud's work is this multiple of its mean.
    double GetCost(uint32_t config, double wifi, double cell, double cloudFactor) const;

  private:
    /// What the rates do not change. Times are in steps of ns-3's clock.
    struct Route
    {
        double wifiBits = 0;
        double cellBits = 0;
        double resultBits = 0;
        double glasses = 0;
        double fixed = 0; ///< glasses, phone and delays
        double cloud = 0;
        double slowest = 0; ///< of the three devices
    };

    struct Transfers
    {
        double wifi = 0; ///< of the tensor
        double cell = 0;
        double all = 0; ///< with the result's way back
    };

    static Transfers GetTransfers(const Route& route, double wifi, double cell);
    double GetJoules(uint32_t config, double wifiSteps) const;
    double GetCloudSteps(uint32_t config, double factor) const;

    Ptr<const CostModel> m_model;
    Deployment m_deployment;
    double m_deadline; ///< steps
    std::vector<Route> m_routes;
};

} // namespace ns3::sew
