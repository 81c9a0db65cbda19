// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-trace-file.h"

#include <array>
#include <map>

namespace ns3::sew
{

/// One line of an iperf report, in any of its forms.
struct IperfInterval
{
    double start = 0; ///< s
    double end = 0;
    double rate = 0; ///< bit/s
    double bits = 0;
    std::string stream{}; ///< its number; empty for the sum of parallel streams
    bool reverse = false; ///< which of the two directions
    bool offered = false; ///< a UDP sender's, which says nothing of what arrived
    bool last = false;    ///< one too short to show came after it, as only a test's last may be
};

/// Makes one trace of a log's intervals: of one direction, without totals, test after test.
class IperfIntervals
{
  public:
    /// An interval that spans its stream's earlier ones is a total, and is left out.
    void Add(IperfInterval interval);

    /// Adds the rows to the trace. What would be a guess is an Error, without the file's name.
    void Finish(const TraceRequest& request, RateTrace& trace) const;

  private:
    using Streams = std::map<std::string, std::vector<IperfInterval>>;

    std::array<std::vector<Streams>, 2> m_tests; ///< the log's first direction, and the other
    std::optional<bool> m_firstReverse;
};

} // namespace ns3::sew
