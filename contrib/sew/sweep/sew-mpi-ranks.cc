// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-ranks.h"

#include <boost/mpi/communicator.hpp>
#include <boost/mpi/environment.hpp>

namespace
{

class MpiRanks : public ns3::sew::Ranks
{
  public:
    int GetRank() const override
    {
        return m_world.rank();
    }

    int GetSize() const override
    {
        return m_world.size();
    }

    void Send(int rank, const std::string& bytes) override
    {
        m_world.send(rank, 0, bytes.data(), static_cast<int>(bytes.size()));
    }

    std::optional<std::pair<int, std::string>> Poll() override
    {
        const auto waiting = m_world.iprobe();
        if (!waiting)
        {
            return std::nullopt;
        }
        std::string bytes(*waiting->count<char>(), '\0');
        m_world.recv(waiting->source(), 0, bytes.data(), static_cast<int>(bytes.size()));
        return std::pair(waiting->source(), bytes);
    }

  private:
    boost::mpi::environment m_environment{false}; // a user's mistake is no reason to abort
    boost::mpi::communicator m_world;
};

} // namespace

extern "C" ns3::sew::Ranks*
SewJoinRanks()
{
    return new MpiRanks;
}
