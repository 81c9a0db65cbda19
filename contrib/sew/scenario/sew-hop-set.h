// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/net-device-container.h"
#include "ns3/sew-link.h"
#include "ns3/sew-preset.h"
#include "ns3/sew-summary.h"
#include "ns3/vector.h"

namespace ns3::sew
{

/// The hops of the wearers who share one rate, trace or radio.
struct HopSet
{
    enum Kind
    {
        FLUID,
        POINT_TO_POINT,
        WIFI,
        NR,
        BURST_WIFI,
        BURST_NR,
        SCRIPT,
    };

    std::vector<Hop> hops;              ///< one for each of them
    double peak = 0;                    ///< the most that it can carry, in bit/s
    Ptr<RateSource> source{};           ///< null if no rate drives it
    std::optional<InputRecord> input{}; ///< the trace that was read
    NetDeviceContainer devices{};       ///< each network's stations and then its access point, each
                                        ///< wire's two ends, or the gNB and then the phones
    Kind kind = FLUID;
};

/// What the builder of a HopSet needs to know of the scenario.
struct HopRequest
{
    /// One wearer's hop.
    struct Ends
    {
        uint32_t user = 0;
        Ptr<Node> near;
        Ptr<Node> far;
        Options* options = nullptr; ///< the wearer's, which have its delay and its position
        double fps = 0;
        bool placed = false; ///< whether the script has given its phone a mobility model
    };

    /// The trace files that have been read for some options.
    using Traces = std::map<const Options*, std::shared_ptr<const RateTrace>>;

    std::string name; ///< "wifi" or "cell": its options start with this
    std::vector<Ends> ends;
    Time origin;        ///< when the run starts
    int64_t stream = 0; ///< the first of its random streams
    const Preset* preset = &Preset::GetUsual();
    std::shared_ptr<Traces> traces = std::make_shared<Traces>();

    /// A request for one wearer, on new nodes.
    static HopRequest ForOne(const std::string& name,
                             Options& options,
                             const Time& origin,
                             int64_t stream);

    /// Wearers stand in rows of five, 1 m apart.
    static Vector GetPhonePosition(uint32_t user)
    {
        const uint32_t row = user / 5;
        return {1.0 * (user % 5), -1.0 * row, 1.5};
    }
};

/// What the options ask for as this hop, "wifi" or "cell".
HopSet::Kind ChooseHopKind(Options& options, const std::string& name);

/// Whether a hop of this kind is a radio, at either level.
bool IsRadio(HopSet::Kind kind);

/// Whether it is one at burst level.
bool IsBurst(HopSet::Kind kind);

/// Whether hops of these kinds simulate no packets.
bool AreWithoutPackets(const std::set<HopSet::Kind>& kinds);

/// How long hops of these kinds need before the first frame.
Time GetSettlingTime(Options& options, const std::set<HopSet::Kind>& kinds);

/// The defaults on the command line for ns-3 modules that hops of these kinds do not use, each with
/// its message.
Options::Texts ListDefaultsOutside(const Options& options, const std::set<HopSet::Kind>& kinds);

/// Tells the links of a script's hops their nodes, their peak rate, and the delays on their routes.
void AdoptHops(const HopSet& set, const HopRequest& request);

/// Builds the hop that the options describe.
HopSet BuildHops(Options& options, const HopRequest& request);

} // namespace ns3::sew
