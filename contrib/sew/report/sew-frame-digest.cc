// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-frame-digest.h"

#include "ns3/sew-error.h"
#include "ns3/sew-frame.h"
#include "ns3/sew-table-reader.h"

#include <algorithm>

namespace ns3::sew
{

FrameDigest
DigestFrames(const std::string& path,
             double duration,
             double framesPerUser,
             double warmup,
             const std::vector<double>& deadlines)
{
    FrameDigest digest;
    const auto [shortest, longest] = std::minmax_element(deadlines.begin(), deadlines.end());
    digest.deadline = *shortest;
    digest.deadlinesDiffer = *shortest != *longest;
    digest.bins.resize(static_cast<size_t>(std::clamp(framesPerUser, 1.0, 1200.0)));
    digest.binWidth = duration / static_cast<double>(digest.bins.size());
    const auto lastBin = static_cast<double>(digest.bins.size() - 1);

    TableReader table{LineReader(path)};
    const size_t timeColumn = table.FindColumn("time_s", "sew plot");
    const size_t userColumn = table.FindColumn("user", "sew plot");
    const size_t configColumn = table.FindColumn("config", "sew plot");
    const size_t latencyColumn = table.FindColumn("latency_ms", "sew plot");
    const size_t energyColumn = table.FindColumn("energy_mj", "sew plot");
    const size_t outcomeColumn = table.FindColumn("outcome", "sew plot");
    while (table.Next())
    {
        const double time = table.GetNumber(timeColumn);
        const double user = table.GetNumber(userColumn);
        if (user < 0 || user >= static_cast<double>(deadlines.size()))
        {
            Fail(table.Where(), ": the summary has no such user");
        }
        const double deadline = deadlines[static_cast<size_t>(user)];
        const double latency = table.FindNumber(latencyColumn);
        const bool completed = !std::isnan(latency);
        const bool inFlight =
            table.GetCell(outcomeColumn) == Frame::OUTCOME_NAMES[Frame::IN_FLIGHT];
        // Half a nanosecond makes up for rounding. All reasons for a drop are judged alike.
        const bool violated =
            inFlight
                ? Frame::Violates(Frame::IN_FLIGHT, 1e3 * (duration - time) + 5e-7, deadline)
                : Frame::Violates(completed ? Frame::COMPLETED : Frame::TIMEOUT, latency, deadline);
        if (inFlight && !violated)
        {
            continue;
        }
        FrameDigest::Bin& bin =
            digest
                .bins[static_cast<size_t>(std::clamp(time / digest.binWidth + 1e-6, 0.0, lastBin))];
        ++bin.frames;
        bin.violations += violated ? 1 : 0;
        bin.energy += table.GetNumber(energyColumn);
        digest.frames += time >= warmup ? 1 : 0;
        if (completed)
        {
            ++bin.completed;
            bin.latency += latency;
            bin.slowest = std::fmax(bin.slowest, latency);
        }
        if (completed && time >= warmup)
        {
            ++digest.completed;
            digest.latencies.Add(latency);
        }
        if (user == 0 && std::isnan(bin.config))
        {
            bin.config = table.GetNumber(configColumn);
        }
    }
    return digest;
}

} // namespace ns3::sew
