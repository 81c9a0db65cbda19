// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-cell-layout.h"

#include "ns3/boolean.h"
#include "ns3/sew-error.h"
#include "ns3/sew-indexed-random.h"
#include "ns3/sew-nr-slots.h"
#include "ns3/sew-pacing.h"

namespace ns3::sew
{

namespace
{
constexpr double NEAREST_PHONE = 10; ///< metres

/// Clear of those that 5G-LENA's devices, the stacks and the burst-level cell take.
constexpr int64_t LAYOUT_STREAMS = 50'000;

double
ReadCellDistance(Options& options)
{
    const double distance = *options.GetQuantity("cellDistance", Dimension::LENGTH, "50m");
    if (distance < NEAREST_PHONE || distance > 5000)
    {
        Fail("--cellDistance: the channel model covers 10m to 5km");
    }
    return distance;
}

Pacing
ReadCellWay(const HopRequest::Ends& ends, double first)
{
    const Pacing way{HopRequest::GetPhonePosition(ends.user) - Vector(first, 0, 0),
                     {1, 0, 0},
                     NEAREST_PHONE,
                     ReadCellDistance(*ends.options),
                     *ends.options->GetQuantity("cellWalk", Dimension::SPEED, "0m/s")};
    if (way.speed > 40)
    {
        Fail("--cellWalk: the limit is 40m/s");
    }
    if (way.speed > 0 && way.farthest < way.nearest + 1)
    {
        Fail("--cellWalk goes between 10m and --cellDistance, which must be at least 11m");
    }
    if (way.speed > 0 && ends.placed)
    {
        Fail("--cellWalk would have no effect: the script has given the phone a mobility model");
    }
    return way;
}

/// Gives the loss its condition and its shadowing. Returns the seconds for which a condition holds.
double
ReadSight(Options& options, CellLayout& layout, int64_t stream)
{
    const std::string sight = options.GetChoice("cellSight", {"clear", "blocked", "random"});
    double seconds = INFINITY;
    if (sight == "blocked")
    {
        layout.loss->SetChannelConditionModel(CreateObject<NeverLosChannelConditionModel>());
    }
    else if (sight == "random")
    {
        seconds = *options.GetQuantity("cellSightPeriod", Dimension::TIME, "2s");
        if (seconds < 0.01 || seconds > 1e6)
        {
            Fail("--cellSightPeriod is 10ms to 1000000s");
        }
        // It is drawn again at the first reading after this time, which rounding must not delay.
        const auto condition =
            CreateObjectWithAttributes<ThreeGppUmiStreetCanyonChannelConditionModel>(
                "UpdatePeriod",
                TimeValue(FromSeconds(seconds * (1 - 1e-6) - 1e-3)));
        condition->AssignStreams(stream + 100);
        layout.loss->SetChannelConditionModel(condition);
    }
    const bool shadowing = options.GetFlag("cellShadowing");
    if (shadowing)
    {
        layout.loss->SetAttribute("ShadowingEnabled", BooleanValue(true));
    }
    layout.loss->AssignStreams(stream);
    layout.varied = layout.speed > 0 || shadowing || sight != "clear";
    return seconds;
}
} // namespace

CellLayout::CellLayout(Options& options, const HopRequest& request)
    : kind{*options.GetQuantity("cellBand", Dimension::FREQUENCY, "28GHz"),
           *options.GetQuantity("cellBandwidth", Dimension::FREQUENCY, "100MHz")},
      pattern(ParseNrPattern(options.GetText("cellPattern", "DL,F,UL,UL,UL"), "--cellPattern")),
      delay(*options.GetQuantity("cellDelay", Dimension::TIME, "2ms"))
{
    kind.Check("--cellBand", "--cellBandwidth");
    if (delay > 0.5)
    {
        Fail("--cellDelay: the limit on a radio is 500ms");
    }
    const double first = ReadCellDistance(*request.ends[0].options);
    mast = Place(CreateObject<Node>(), Vector(-first, 0, 10));
    IndexedRandom phases;
    phases.AssignStreams(request.stream + LAYOUT_STREAMS);
    double longest = INFINITY; // seconds between readings: a metre of the way
    for (const HopRequest::Ends& ends : request.ends)
    {
        const Pacing way = ReadCellWay(ends, first);
        const bool taken = !ends.placed && ends.near->GetObject<MobilityModel>();
        const bool elsewhere = way.speed > 0 || way.farthest != first;
        const Ptr<Node> place =
            Place(taken && elsewhere ? CreateObject<Node>() : ends.near,
                  HopRequest::GetPhonePosition(ends.user) + Vector(way.farthest - first, 0, 0));
        places.Add(place);
        if (way.speed > 0)
        {
            way.Start(place->GetObject<ConstantVelocityMobilityModel>(), phases.Uniform(ends.user));
            speed = std::max(speed, way.speed);
        }
        longest = std::min(longest, ends.placed ? 0.1 : 1 / way.speed);
    }
    loss = kind.MakeLoss();
    const double holds = ReadSight(options, *this, request.stream + LAYOUT_STREAMS + 1);
    const double seconds =
        std::isinf(holds) ? longest : holds / std::max(1.0, std::ceil(holds / longest));
    period = std::isinf(seconds) ? Time() : FromSeconds(std::min(seconds, 1e6));
}

} // namespace ns3::sew
