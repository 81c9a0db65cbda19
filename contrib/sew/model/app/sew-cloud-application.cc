// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-cloud-application.h"

#include "ns3/abort.h"
#include "ns3/uinteger.h"

namespace ns3::sew
{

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
                          EnumAccessor(&CloudApplication::m_serviceTime),
                          MakeEnumChecker(EXPONENTIAL, "exponential", CONSTANT, "constant"))
            .AddAttribute("ResultSize",
                          "Bytes in a result that the cloud computed. At 0, it takes no time.",
                          UintegerValue(1000),
                          MakeUintegerAccessor(&CloudApplication::m_resultBytes),
                          MakeUintegerChecker<uint32_t>(0, SplitProfile::MAX_TENSOR_BYTES));
    return tid;
}

void
CloudApplication::AddUser(Ptr<FrameLedger> ledger, Hop cell)
{
    NS_ABORT_MSG_UNLESS(ledger->GetUser() == m_users.size(), "users must be added in order");
    m_users.push_back({ledger, cell.down});
    cell.up->SetReceiver(
        [this, books = PeekPointer(ledger)](const Message& message, const Time& now) {
            Receive(*books, message, now);
        });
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
    return m_serviceTime == CONSTANT ? 1 : m_random.Exponential(frame * MAX_USERS + user);
}

bool
CloudApplication::WasRandom() const
{
    return m_random.WasUsed();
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
    user.ledger->SendResult(frame, Frame::CELL, *user.down, m_resultBytes, now);
}

} // namespace ns3::sew
