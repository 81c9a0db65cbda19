// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-cloud-application.h"
#include "ns3/sew-hop-set.h"
#include "ns3/sew-phone-application.h"
#include "ns3/sew-training-application.h"

namespace ns3::sew
{

/// All that belongs to one user.
struct Wearer
{
    Ptr<GlassesApplication> glasses;
    Ptr<PhoneApplication> phone;
    Ptr<FrameLedger> ledger;
    Ptr<ControlLoop> loop;
    Ptr<Controller> controller;
    Hop wifi;
    Hop cell;
    Ptr<TrainingApplication> training{}; ///< null without --train
};

/// Makes the applications that the options describe, and wires them together.
class WearerHelper
{
  public:
    /// `packets` is whether any hop is at packet level. With `agent`, the first user gets an
    /// ExternalController.
    WearerHelper(Options& options,
                 bool paper,
                 bool packets,
                 bool agent,
                 Ptr<const CostModel> model);

    double GetFps() const
    {
        return m_fps;
    }

    /// Sets the probes, once the hops are known.
    void ChooseProbes(Options& options, const HopSet& wifi, const HopSet& cell);

    Ptr<CloudApplication> InstallCloud(const Ptr<Node>& node) const;

    /// Installs the next user's glasses and phone, and enrols the user with the cloud.
    Wearer Install(const Nodes& nodes,
                   uint32_t user,
                   const HopSet& wifi,
                   const HopSet& cell,
                   CloudApplication& cloud);

  private:
    Deployment Describe(const Wearer& wearer, const CloudApplication& cloud, uint32_t users) const;

    Ptr<const CostModel> m_model;
    std::shared_ptr<const FrameForecaster> m_forecaster; ///< the first user's serves all
    bool m_agent;
    double m_fps = 0;
    ObjectFactory m_ledger;
    std::vector<Options::Binding> m_loopBindings;
    ObjectFactory m_loop;
    ObjectFactory m_controller;
    ObjectFactory m_glasses;
    ObjectFactory m_glassesProcessor;
    ObjectFactory m_battery; ///< without a type if there is none
    ObjectFactory m_phone;
    ObjectFactory m_phoneProcessor;
    ObjectFactory m_cloud;
    ObjectFactory m_cloudProcessor;
};

} // namespace ns3::sew
