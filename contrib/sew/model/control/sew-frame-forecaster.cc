// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-frame-forecaster.h"

#include "ns3/sew-time.h"

#include <cmath>

namespace ns3::sew
{

namespace
{

double
WorkSteps(double seconds, double speed)
{
    return static_cast<double>(RoundSteps(FromSeconds(seconds).GetDouble() / speed));
}

double
TransferSteps(double bits, double rate)
{
    return bits == 0 ? 0 : static_cast<double>(RoundSteps(bits * StepsPerSecond() / rate));
}

} // namespace

FrameForecaster::FrameForecaster(Ptr<const CostModel> model, const Deployment& deployment)
    : m_model(model),
      m_deployment(deployment),
      m_deadline(model->GetDeadline().GetDouble())
{
    for (const Split& split : model->GetProfile().GetSplits())
    {
        Route& route = m_routes.emplace_back();
        route.wifiBits = 8.0 * split.toPhoneBytes;
        route.cellBits = 8.0 * split.toCloudBytes;
        route.resultBits = 8.0 * (split.toCloudBytes > 0   ? deployment.cloudResultBytes
                                  : split.toPhoneBytes > 0 ? deployment.phoneResultBytes
                                                           : 0);
        const double delay = (route.wifiBits > 0 ? deployment.wifiDelay.GetDouble() : 0) +
                             (route.cellBits > 0 ? deployment.cellDelay.GetDouble() : 0);
        const double phone = WorkSteps(split.phone.seconds, deployment.phoneSpeed);
        route.glasses = WorkSteps(split.glasses.seconds, deployment.glassesSpeed);
        route.fixed = route.glasses + phone + (route.resultBits > 0 ? 2 * delay : delay);
        route.cloud = GetCloudSteps(m_routes.size(), 1);
        route.slowest = std::max({route.glasses, phone, route.cloud});
    }
}

Forecast
FrameForecaster::Predict(uint32_t config, double wifi, double cell) const
{
    const Route& route = m_routes[config - 1];
    const Transfers transfers = GetTransfers(route, wifi, cell);
    const double latency = route.fixed + transfers.all + route.cloud;
    Forecast forecast;
    forecast.latency = latency / StepsPerSecond();
    forecast.joules = GetJoules(config, transfers.wifi);
    forecast.cost = m_model->GetFrameCost(config, forecast.joules, false);

    const double forCloud = m_deadline - route.fixed - transfers.all;
    if (m_deployment.cloudVaries && route.cloud > 0 && forCloud > 0)
    {
        forecast.risk = std::exp(-forCloud / route.cloud);
    }
    else
    {
        forecast.risk = latency > m_deadline ? 1 : 0;
    }

    // A stage that is slower than the camera fills its queue. The frames that find no room are
    // dropped, and the others wait.
    constexpr double QUEUE = 4;
    const auto interval = static_cast<double>(m_deployment.frameInterval.GetTimeStep());
    const double slowerHop = std::max(transfers.wifi, transfers.cell);
    if (const double slowest = std::max(route.slowest, slowerHop); slowest > interval)
    {
        forecast.risk = latency + QUEUE * slowest > m_deadline
                            ? 1
                            : std::max(forecast.risk, 1 - interval / slowest);
    }
    forecast.headroom = slowerHop == 0
                            ? INFINITY
                            : std::min((m_deadline - route.fixed - route.cloud) / transfers.all,
                                       interval / slowerHop);
    return forecast;
}

double
FrameForecaster::GetCost(uint32_t config, double wifi, double cell, double cloudFactor) const
{
    const Route& route = m_routes[config - 1];
    const Transfers transfers = GetTransfers(route, wifi, cell);
    const double latency = route.fixed + transfers.all + GetCloudSteps(config, cloudFactor);
    return m_model->GetFrameCost(config, GetJoules(config, transfers.wifi), latency > m_deadline);
}

FrameForecaster::Transfers
FrameForecaster::GetTransfers(const Route& route, double wifi, double cell)
{
    Transfers transfers{TransferSteps(route.wifiBits, wifi), TransferSteps(route.cellBits, cell)};
    transfers.all = transfers.wifi + transfers.cell + TransferSteps(route.resultBits, wifi) +
                    (route.cellBits > 0 ? TransferSteps(route.resultBits, cell) : 0);
    return transfers;
}

double
FrameForecaster::GetJoules(uint32_t config, double wifiSteps) const
{
    const double glasses = m_routes[config - 1].glasses;
    const auto timeout = static_cast<double>(m_deployment.timeout.GetTimeStep());
    const double compute = m_model->GetComputeEnergy(config);
    return glasses > timeout
               ? compute * timeout / glasses
               : compute + m_model->GetSendPower() * std::min(wifiSteps, timeout - glasses) /
                               StepsPerSecond();
}

double
FrameForecaster::GetCloudSteps(uint32_t config, double factor) const
{
    return WorkSteps(factor * m_model->GetProfile().At(config).cloud.seconds,
                     m_deployment.cloudSpeed);
}

} // namespace ns3::sew
