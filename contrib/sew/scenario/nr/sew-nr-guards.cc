// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-nr-guards.h"

#include "ns3/nr-eesm-ir-t2.h"
#include "ns3/nr-helper.h"
#include "ns3/nr-mac-scheduler.h"
#include "ns3/nr-ue-mac.h"
#include "ns3/sew-alarm.h"
#include "ns3/simulator.h"

namespace ns3::sew
{

namespace
{
class WholeSlotErrorModel : public NrEesmIrT2
{
  public:
    static TypeId GetTypeId()
    {
        static TypeId tid = TypeId("ns3::sew::WholeSlotErrorModel")
                                .SetParent<NrEesmIrT2>()
                                .SetGroupName("Sew")
                                .AddConstructor<WholeSlotErrorModel>();
        return tid;
    }

    Ptr<NrErrorModelOutput> GetTbDecodificationStats(const SpectrumValue& sinr,
                                                     const std::vector<int>& blocks,
                                                     uint32_t bytes,
                                                     uint8_t mcs,
                                                     const NrErrorModelHistory& history) override
    {
        constexpr uint32_t DATA_SYMBOLS = 13;
        return NrEesmIrT2::GetTbDecodificationStats(sinr,
                                                    blocks,
                                                    DATA_SYMBOLS * bytes,
                                                    mcs,
                                                    history);
    }
};

/// One phone's timer. Its MAC's trace source keeps it alive.
class RequestTimer : public SimpleRefCount<RequestTimer>
{
  public:
    explicit RequestTimer(NrMacSchedSapProvider* scheduler)
        : m_alarm([this, scheduler](const Time& now) {
              scheduler->SchedUlSrInfoReq({SfnSf(), {m_rnti}});
              Restart(now);
          })
    {
    }

    /// The MAC reports each request and each grant.
    // NOLINTBEGIN(performance-unnecessary-value-param): the trace source's signature
    void Note(SfnSf /* slot */,
              uint16_t /* cell */,
              uint16_t rnti,
              uint8_t /* part */,
              NrUeMac::SrBsrMachine state,
              std::unordered_map<uint8_t, NrMacSapProvider::BufferStatusReportParameters> buffers,
              int /* fresh */,
              std::string /* caller */)
    {
        m_rnti = rnti;
        const bool waiting = std::any_of(buffers.begin(), buffers.end(), [](const auto& buffer) {
            return buffer.second.txQueueSize > 0;
        });
        state == NrUeMac::ACTIVE&& waiting ? Restart(Simulator::Now()) : m_alarm.Cancel();
    }

    // NOLINTEND(performance-unnecessary-value-param)

  private:
    void Restart(const Time& now)
    {
        m_alarm.Set(now, now + MilliSeconds(40));
    }

    uint16_t m_rnti = 0;
    Alarm m_alarm;
};
} // namespace

TypeId
GetWholeSlotErrorModel()
{
    return WholeSlotErrorModel::GetTypeId();
}

void
RepeatNrRequests(const Ptr<NetDevice>& gnb, const NetDeviceContainer& phones)
{
    NrMacSchedSapProvider* scheduler = NrHelper::GetScheduler(gnb, 0)->GetMacSchedSapProvider();
    for (auto phone = phones.Begin(); phone != phones.End(); ++phone)
    {
        NrHelper::GetUeMac(*phone, 0)->TraceConnectWithoutContext(
            "UeMacStateMachineTrace",
            MakeCallback(&RequestTimer::Note, Create<RequestTimer>(scheduler)));
    }
}

} // namespace ns3::sew
