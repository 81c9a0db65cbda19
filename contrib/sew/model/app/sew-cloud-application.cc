// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-cloud-application.h"

#include "ns3/log.h"
#include "ns3/sew-attributes.h"
#include "ns3/sew-roster.h"
#include "ns3/sew-tuning.h"
#include "ns3/uinteger.h"

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewCloudApplication");
NS_OBJECT_ENSURE_REGISTERED(CloudApplication);

TypeId
CloudApplication::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::sew::CloudApplication")
            .SetParent<DeviceApplication>()
            .SetGroupName("Sew")
            .AddConstructor<CloudApplication>()
            .AddAttribute("ServiceTime",
                          "How a frame's work varies about the profile's time.",
                          EnumValue(EXPONENTIAL),
                          AnyTime(EnumAccessor(&CloudApplication::m_serviceTime)),
                          MakeEnumChecker(EXPONENTIAL, "exponential", CONSTANT, "constant"))
            .AddAttribute("ResultSize",
                          "Bytes in a result that the cloud computed. At 0, it takes no time.",
                          UintegerValue(1000),
                          AnyTime(MakeUintegerAccessor(&CloudApplication::m_resultBytes)),
                          MakeUintegerChecker<uint32_t>(0, SplitProfile::MAX_TENSOR_BYTES));
    return tid;
}

ObjectFactory
CloudApplication::GetProcessorFactory()
{
    ObjectFactory factory;
    factory.SetTypeId(Processor::GetTypeId());
    if (IsOursToTune(Processor::GetTypeId(), "MaxQueue"))
    {
        factory.Set("MaxQueue", UintegerValue(USUAL_QUEUE));
    }
    return factory;
}

void
CloudApplication::AddWearer(Ptr<FrameLedger> ledger, const Hop& hop, Frame::Stage stage)
{
    NS_LOG_INFO(this << " serves wearer " << ledger->GetUser());
    m_users.resize(std::max<size_t>(m_users.size(), ledger->GetUser() + 1));
    m_users[ledger->GetUser()] = {ledger, hop.down, stage};
    hop.up->SetReceiver(
        [this, frames = PeekPointer(ledger)](const Message& message, const Time& now) {
            Receive(*frames, message, now);
        });
}

void
CloudApplication::NotifyConstructionCompleted()
{
    SetProcessor(GetProcessorFactory().Create<Processor>());
    DeviceApplication::NotifyConstructionCompleted();
}

void
CloudApplication::DoDispose()
{
    m_users.clear();
    DeviceApplication::DoDispose();
}

int64_t
CloudApplication::AssignStreams(int64_t stream)
{
    const int64_t taken = DeviceApplication::AssignStreams(stream);
    return taken + m_random.AssignStreams(stream + taken);
}

double
CloudApplication::GetWorkFactor(uint32_t user, uint64_t frame)
{
    return m_serviceTime == CONSTANT ? 1 : m_random.Exponential(frame * Roster::MAX_WEARERS + user);
}

bool
CloudApplication::WasRandom() const
{
    return m_random.WasUsed() || GetProcessor()->WasRandom();
}

FrameLedger&
CloudApplication::GetLedgerOf(uint32_t user)
{
    return *m_users[user].ledger;
}

void
CloudApplication::Receive(FrameLedger& ledger, const Message& message, const Time& now)
{
    if (OpenFrame* frame = IsRunning() ? ledger.Find(message) : nullptr)
    {
        const double factor = GetWorkFactor(frame->user, frame->id);
        Compute(ledger, *frame, Frame::CLOUD, factor * ledger.GetSplit(*frame).cloud.seconds, now);
    }
}

void
CloudApplication::Computed(OpenFrame& frame, const Time& now)
{
    const User& user = m_users[frame.user];
    user.ledger->SendResult(frame, user.stage, *user.down, m_resultBytes, now);
}

} // namespace ns3::sew
