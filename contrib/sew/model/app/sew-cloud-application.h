// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-device-application.h"

namespace ns3::sew
{

/// The cloud server: it runs the last partition for every user.
class CloudApplication : public DeviceApplication
{
  public:
    enum ServiceTime
    {
        EXPONENTIAL, ///< with the profile's time as its mean
        CONSTANT,
    };

    static constexpr uint32_t MAX_USERS = 10'000;

    static TypeId GetTypeId();

    /// Serves one more user, whose ledger has the next number.
    void AddUser(Ptr<FrameLedger> ledger, Hop cell);

    int64_t AssignStreams(int64_t stream) override;

    /// A frame's work, as a multiple of the profile's time.
    double GetWorkFactor(uint32_t user, uint64_t frame);

    /// Whether the seed has had an effect.
    bool WasRandom() const;

  private:
    struct User
    {
        Ptr<FrameLedger> ledger;
        Ptr<Link> down;
    };

    FrameLedger& GetLedgerOf(uint32_t user) override;
    void Computed(OpenFrame& frame, const Time& now) override;
    void Receive(FrameLedger& ledger, const Message& message, const Time& now);

    ServiceTime m_serviceTime = EXPONENTIAL;
    uint32_t m_resultBytes = 0;
    std::vector<User> m_users;
    IndexedRandom m_random;
};

} // namespace ns3::sew
