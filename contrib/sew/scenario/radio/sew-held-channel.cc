// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-held-channel.h"

#include "ns3/mobility-model.h"
#include "ns3/simulator.h"

namespace ns3::sew
{

namespace
{
/// The last reading for each phone.
class Readings : public SimpleRefCount<Readings>
{
  public:
    struct Reading
    {
        double gainDb = -1000; ///< between two phones, which never send and receive at once
        Ptr<ChannelCondition> condition;
    };

    explicit Readings(const CellLayout& layout)
        : m_layout(layout),
          m_mast(layout.mast->GetObject<MobilityModel>())
    {
        m_other.condition = CreateObject<ChannelCondition>();
        m_other.condition->SetLosCondition(ChannelCondition::LOS);
        m_other.condition->SetO2iCondition(ChannelCondition::O2O);
    }

    void Read()
    {
        for (uint32_t i = 0; i < m_layout.places.GetN(); ++i)
        {
            const auto phone = m_layout.places.Get(i)->GetObject<MobilityModel>();
            m_readings[PeekPointer(phone)] = {
                m_layout.loss->CalcRxPower(0, phone, m_mast),
                m_layout.loss->GetChannelConditionModel()->GetChannelCondition(phone, m_mast)};
        }
        if (!m_layout.period.IsZero())
        {
            Simulator::Schedule(m_layout.period, &Readings::Read, Ptr(this));
        }
    }

    const Reading& Get(const MobilityModel* a, const MobilityModel* b) const
    {
        const MobilityModel* mast = PeekPointer(m_mast);
        return a == mast ? m_readings.at(b) : b == mast ? m_readings.at(a) : m_other;
    }

  private:
    CellLayout m_layout;
    Ptr<MobilityModel> m_mast;
    std::map<const MobilityModel*, Reading> m_readings;
    Reading m_other;
};

class HeldLoss : public PropagationLossModel
{
  public:
    explicit HeldLoss(Ptr<Readings> readings)
        : m_readings(readings)
    {
    }

  private:
    double DoCalcRxPower(double dbm, Ptr<MobilityModel> a, Ptr<MobilityModel> b) const override
    {
        return dbm + m_readings->Get(PeekPointer(a), PeekPointer(b)).gainDb;
    }

    int64_t DoAssignStreams(int64_t /* stream */) override
    {
        return 0;
    }

    Ptr<Readings> m_readings;
};

class HeldCondition : public ChannelConditionModel
{
  public:
    explicit HeldCondition(Ptr<Readings> readings)
        : m_readings(readings)
    {
    }

    Ptr<ChannelCondition> GetChannelCondition(Ptr<const MobilityModel> a,
                                              Ptr<const MobilityModel> b) const override
    {
        return m_readings->Get(PeekPointer(a), PeekPointer(b)).condition;
    }

    int64_t AssignStreams(int64_t /* stream */) override
    {
        return 0;
    }

  private:
    Ptr<Readings> m_readings;
};
} // namespace

std::pair<Ptr<PropagationLossModel>, Ptr<ChannelConditionModel>>
HoldChannel(const CellLayout& layout)
{
    const auto readings = Create<Readings>(layout);
    readings->Read();
    return {CreateObject<HeldLoss>(readings), CreateObject<HeldCondition>(readings)};
}

} // namespace ns3::sew
