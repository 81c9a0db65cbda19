// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <optional>
#include <string>
#include <utility>

namespace ns3::sew
{

/// The processes that mpirun has started. A library of its own implements it, so that the command
/// neither needs MPI nor pays for loading it.
class Ranks
{
  public:
    /// What that library exports, as SewJoinRanks. The caller owns the result.
    using Factory = Ranks* (*)();

    virtual ~Ranks() = default;
    virtual int GetRank() const = 0;
    virtual int GetSize() const = 0;
    virtual void Send(int rank, const std::string& bytes) = 0;
    /// A message and its sender's rank, if one is waiting.
    virtual std::optional<std::pair<int, std::string>> Poll() = 0;
};

} // namespace ns3::sew
