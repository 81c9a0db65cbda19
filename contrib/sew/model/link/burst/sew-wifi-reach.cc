// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-wifi-reach.h"

#include "ns3/constant-position-mobility-model.h"
#include "ns3/constant-velocity-mobility-model.h"
#include "ns3/double.h"
#include "ns3/log.h"
#include "ns3/sew-decibels.h"
#include "ns3/sew-time.h"
#include "ns3/sew-tuning.h"
#include "ns3/simulator.h"

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewWifiReach");

WifiReach::WifiReach(Ptr<PropagationLossModel> loss, const Time& period)
    : m_loss(loss),
      m_period(ToSeconds(period)),
      m_steadyLoss(!loss->GetNext() && (DynamicCast<LogDistancePropagationLossModel>(loss) ||
                                        DynamicCast<FriisPropagationLossModel>(loss))),
      m_dbm(GetDefault<DoubleValue>("ns3::WifiPhy::TxPowerStart") +
            GetDefault<DoubleValue>("ns3::WifiPhy::TxGain") +
            GetDefault<DoubleValue>("ns3::WifiPhy::RxGain"))
{
}

WifiReach::~WifiReach()
{
    for (const Radio& radio : m_radios)
    {
        radio.mobility->TraceDisconnectWithoutContext("CourseChange",
                                                      MakeCallback(&WifiReach::Moved, this));
    }
}

uint32_t
WifiReach::Add(const Ptr<MobilityModel>& mobility)
{
    const uint32_t number = m_numbers[PeekPointer(mobility)] = m_radios.size();
    m_radios.push_back({{},
                        mobility,
                        DynamicCast<ConstantPositionMobilityModel>(mobility) ||
                            DynamicCast<ConstantVelocityMobilityModel>(mobility),
                        mobility->GetVelocity().GetLength()});
    mobility->TraceConnectWithoutContext("CourseChange", MakeCallback(&WifiReach::Moved, this));
    for (Radio& radio : m_radios)
    {
        radio.surveyed = -1;
    }
    return number;
}

double
WifiReach::Ask(uint32_t from, uint32_t to, int64_t start)
{
    Radio& a = m_radios[from];
    const Radio& b = m_radios[to];
    double dbm = 0; // a radio hears itself
    double seconds = INFINITY;
    if (from != to)
    {
        dbm = m_loss->CalcRxPower(m_dbm, a.mobility, b.mobility);
        if (!a.steady || !b.steady || !m_steadyLoss)
        {
            seconds = m_steadyLoss || dbm == m_loss->CalcRxPower(m_dbm, a.mobility, b.mobility)
                          ? m_period
                          : 0;
        }
        if (const double speed = a.speed + b.speed; speed > 0 && seconds > 0)
        {
            const double distance = std::max(1.0, a.mobility->GetDistanceFrom(b.mobility));
            seconds = std::min(seconds, 0.02 * distance / speed);
        }
    }
    NS_LOG_LOGIC(from << " reaches " << to << " with " << dbm << " dBm");
    a.row.resize(m_radios.size());
    a.row[to] = {FromDbm(dbm), start + RoundSteps(1e9 * seconds)};
    return a.row[to].watts;
}

bool
WifiReach::Survey(uint32_t from, int64_t start, double watts)
{
    // While a value is kept, a steady loss with an exponent of up to 6 changes by 12% at most.
    constexpr double CHANGE = 0.12;
    Radio& radio = m_radios[from];
    radio.surveyed = NEVER;
    for (uint32_t to = 0; to < m_radios.size(); ++to)
    {
        const double margin = Get(from, to, start) / watts;
        const auto kept = static_cast<double>(radio.row[to].until - start);
        if (margin < 1 || kept == 0)
        {
            radio.surveyed = radio.row[to].until;
            return radio.reachesAll = false;
        }
        const bool steady = m_steadyLoss && radio.steady && m_radios[to].steady;
        const double spans = steady ? std::max(1.0, std::log(margin) / CHANGE) : 1;
        radio.surveyed = std::min(radio.surveyed, start + RoundSteps(kept * spans));
    }
    return radio.reachesAll = true;
}

void
WifiReach::Moved(Ptr<const MobilityModel> mobility)
{
    const uint32_t number = m_numbers.at(PeekPointer(mobility));
    m_radios[number].speed = mobility->GetVelocity().GetLength();
    for (Entry& entry : m_radios[number].row)
    {
        entry.until = -1;
    }
    for (Radio& other : m_radios)
    {
        other.surveyed = -1;
        if (number < other.row.size())
        {
            other.row[number].until = -1;
        }
    }
}

} // namespace ns3::sew
