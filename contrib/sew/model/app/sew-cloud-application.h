// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/object-factory.h"
#include "ns3/sew-device-application.h"

namespace ns3::sew
{

/// A server, in the cloud or at the edge: it runs the last partition for each of its wearers.
class CloudApplication : public DeviceApplication
{
  public:
    enum ServiceTime
    {
        EXPONENTIAL, ///< with the profile's time as its mean
        CONSTANT,
    };

    /// The frames that may wait in a server, unless MaxQueue is set.
    static constexpr uint32_t USUAL_QUEUE = 1000;

    static TypeId GetTypeId();

    /// Makes the kind of processor that a server has.
    static ObjectFactory GetProcessorFactory();

    /// Serves one more wearer, over its last hop. `stage` is that hop's.
    void AddWearer(Ptr<FrameLedger> ledger, const Hop& hop, Frame::Stage stage);

    /// Its wearers who are present.
    const Ptr<Crowd>& GetCrowd() const
    {
        return m_crowd;
    }

    /// How a frame's work varies.
    ServiceTime GetServiceTime() const
    {
        return m_serviceTime;
    }

    /// The attribute ResultSize.
    uint32_t GetResultBytes() const
    {
        return m_resultBytes;
    }

    int64_t AssignStreams(int64_t stream) override;

    /// A frame's work, as a multiple of the profile's time.
    double GetWorkFactor(uint32_t user, uint64_t frame);

    /// Whether the seed has had an effect.
    bool WasRandom() const;

  protected:
    void NotifyConstructionCompleted() override;
    void DoDispose() override;

  private:
    struct User
    {
        Ptr<FrameLedger> ledger;
        Ptr<Link> down;
        Frame::Stage stage = Frame::CELL;
    };

    FrameLedger& GetLedgerOf(uint32_t user) override;
    void Computed(OpenFrame& frame, const Time& now) override;
    void Receive(FrameLedger& ledger, const Message& message, const Time& now);

    ServiceTime m_serviceTime = EXPONENTIAL;
    uint32_t m_resultBytes = 0;
    std::vector<User> m_users; ///< by number; those of other servers are empty
    Ptr<Crowd> m_crowd = CreateObject<Crowd>();
    IndexedRandom m_random;
};

} // namespace ns3::sew
