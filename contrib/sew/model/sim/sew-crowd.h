// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/object.h"

namespace ns3::sew
{

/// Counts the wearers who share a hop or a server at present.
class Crowd : public Object
{
  public:
    static TypeId GetTypeId();

    /// That of an ns-3 object, such as a channel. The first call aggregates it.
    static Ptr<Crowd> Of(const Ptr<Object>& shared);

    /// Takes 1 when a wearer joins, and -1 when one leaves.
    void Add(int wearers);

    /// At least 1, since whoever asks counts.
    uint32_t GetSize() const;

  private:
    int m_size = 0;
};

} // namespace ns3::sew
