// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-wearer.h"

#include "ns3/double.h"
#include "ns3/sew-controller-choice.h"
#include "ns3/sew-error.h"
#include "ns3/sew-external-controller.h"
#include "ns3/sew-tuning.h"
#include "ns3/string.h"
#include "ns3/uinteger.h"

#include <algorithm>

namespace ns3::sew
{

WearerHelper::WearerHelper(Options& options,
                           bool paper,
                           bool packets,
                           bool agent,
                           Ptr<const CostModel> model)
    : m_model(model),
      m_agent(agent)
{
    const auto underPaper = [paper](const char* value) { return paper ? value : ""; };
    m_ledger = options.MakeFactory("ledger", FrameLedger::GetTypeId(), {{"Timeout", "timeout"}});

    m_loopBindings = {{"ControlPeriod", "controlPeriod", underPaper("0s")},
                      {"ViolationPeriod", "violationPeriod"},
                      {"Observe", "observe", packets ? "" : underPaper("true")},
                      {"DecisionSize", "", underPaper("0")}};
    m_loop = options.MakeFactory("control_loop", ControlLoop::GetTypeId(), m_loopBindings);
    const auto sample = m_loop.Create<ControlLoop>();
    if (!agent || options.GetCount("users", 1, CloudApplication::MAX_USERS, "1") > 1U)
    {
        m_controller = ChooseController(options, model->GetProfile().GetCount());
    }

    // Two decisions in a row may be lost before the glasses give up on the controller.
    const auto silence = [](const Time& period) {
        return ToText(2.5 * std::clamp(period.GetSeconds(), 1.0, 1e8)) + "s";
    };
    std::vector<Options::Binding> glasses{{"Fps", "fps", underPaper("1")},
                                          {"IdlePower", "idlePower", "", Dimension::POWER}};
    const auto camera = options.MakeFactory("glasses", GlassesApplication::GetTypeId(), glasses)
                            .Create<GlassesApplication>();
    DoubleValue fps;
    camera->GetAttribute("Fps", fps);
    m_fps = fps.Get();
    if (m_fps < 1e-3 && (m_fps > 0 || options.GetText("train").empty()))
    {
        Fail("--fps is at least 0.001, or 0 with --train");
    }
    glasses.push_back(
        {"SilenceTimeout",
         "",
         silence(sample->GetPeriod().IsZero() ? camera->GetFrameInterval() : sample->GetPeriod())});
    m_glasses = options.MakeFactory("glasses", GlassesApplication::GetTypeId(), glasses);
    m_glassesProcessor = options.MakeFactory("glasses_processor", Processor::GetTypeId());

    if (TypeId::AttributeInformation capacity;
        !options.GetText("battery").empty() ||
        (Battery::GetTypeId().LookupAttributeByName("Capacity", &capacity) &&
         HasUserDefault(capacity)))
    {
        m_battery = options.MakeFactory("battery",
                                        Battery::GetTypeId(),
                                        {{"Capacity", "battery", "", Dimension::ENERGY}});
    }

    const Options::Binding result{"ResultSize", "resultSize", underPaper("0B"), Dimension::SIZE};
    m_phone = options.MakeFactory("phone", PhoneApplication::GetTypeId(), {result});
    m_phoneProcessor =
        options.MakeFactory("phone_processor",
                            Processor::GetTypeId(),
                            {{"Speed", "phoneSpeed"}, {"BackgroundLoad", "phoneLoad"}});
    m_cloud = options.MakeFactory("cloud",
                                  CloudApplication::GetTypeId(),
                                  {result, {"ServiceTime", "cloudTime"}});
    m_cloudProcessor = options.MakeFactory(
        "cloud_processor",
        Processor::GetTypeId(),
        {{"Workers", "cloudWorkers"}, {"BackgroundLoad", "cloudLoad"}, {"MaxQueue", "", "1000"}});
}

void
WearerHelper::ChooseProbes(Options& options, const HopSet& wifi, const HopSet& cell)
{
    if (m_loop.Create<ControlLoop>()->SeesTrueRates() ||
        (!m_agent && options.GetText("controller").rfind("fixed:", 0) == 0))
    {
        return;
    }
    // On a radio, waiting takes most of a small message's time. Only a probe as large as a
    // tensor shows what a tensor would meet.
    const auto isPlain = [](const HopSet& hop) {
        return hop.source && hop.source->GetRecording() == nullptr;
    };
    const auto& splits = m_model->GetProfile().GetSplits();
    const auto lightest =
        std::min_element(splits.begin(), splits.end(), [](const Split& a, const Split& b) {
            return a.glasses.flops < b.glasses.flops;
        });
    const bool small = (isPlain(wifi) && isPlain(cell)) || lightest->toPhoneBytes == 0;
    double bytes = small ? 0 : lightest->toPhoneBytes;
    if (small && !m_agent && m_controller.Create<Controller>()->WatchesRates())
    {
        // A fluid link shows its rate to any message, so probes need cost no more than 0.5% of the
        // smallest tensors.
        const double period = m_loop.Create<ControlLoop>()->GetPeriod().GetSeconds();
        const bool fluid = wifi.kind == HopSet::FLUID && cell.kind == HopSet::FLUID;
        const double tensor = m_model->GetProfile().GetSmallestTensor();
        const double frames = period > 0 ? m_fps * std::min(period, std::max(1.0, 1 / m_fps))
                                         : 1; // between two readings
        bytes = std::min(
            100'000.0,
            std::ceil(fluid ? std::max(frames * tensor / 200, std::min(tensor / 200, 100.0))
                            : tensor));
    }
    m_loopBindings.push_back(
        {"ProbeSize", "probeSize", bytes == 0 ? "" : ToText(bytes) + "B", Dimension::SIZE});
    m_loop = options.MakeFactory("control_loop", ControlLoop::GetTypeId(), m_loopBindings);
}

Deployment
WearerHelper::Describe(const Wearer& wearer, const CloudApplication& cloud, uint32_t users) const
{
    const auto read = [](const Object& object, const char* attribute) {
        UintegerValue value;
        object.GetAttribute(attribute, value);
        return static_cast<uint32_t>(value.Get());
    };
    StringValue cloudTime;
    cloud.GetAttribute("ServiceTime", cloudTime);
    return {m_fps > 0 ? wearer.glasses->GetFrameInterval() : Time::Max(),
            wearer.ledger->GetTimeout(),
            wearer.wifi.up->GetLead() + wearer.wifi.up->GetDelay(),
            wearer.cell.up->GetLead() + wearer.cell.up->GetDelay(),
            wearer.glasses->GetProcessor()->GetSpeed(),
            wearer.phone->GetProcessor()->GetSpeed(),
            cloud.GetProcessor()->GetSpeed(),
            read(*wearer.phone, "ResultSize"),
            read(cloud, "ResultSize"),
            cloudTime.Get() == "exponential",
            users > 1 && !wearer.loop->SeesTrueRates(),
            users,
            cloud.GetProcessor()->GetWorkers(),
            wearer.loop->GetPeriod(),
            wearer.loop->GetViolationPeriod(),
            wearer.loop->SendsDecisions(),
            {read(*wearer.glasses->GetProcessor(), "MaxQueue"),
             read(*wearer.wifi.up, "MaxBacklog") - 1,
             read(*wearer.phone->GetProcessor(), "MaxQueue"),
             read(*wearer.cell.up, "MaxBacklog") - 1,
             read(*cloud.GetProcessor(), "MaxQueue")}};
}

Ptr<CloudApplication>
WearerHelper::InstallCloud(const Ptr<Node>& node) const
{
    auto cloud = m_cloud.Create<CloudApplication>();
    cloud->SetProcessor(m_cloudProcessor.Create<Processor>());
    node->AddApplication(cloud);
    return cloud;
}

Wearer
WearerHelper::Install(const Nodes& nodes,
                      uint32_t user,
                      const HopSet& wifi,
                      const HopSet& cell,
                      CloudApplication& cloud)
{
    Wearer wearer{m_glasses.Create<GlassesApplication>(),
                  m_phone.Create<PhoneApplication>(),
                  m_ledger.Create<FrameLedger>(),
                  m_loop.Create<ControlLoop>(),
                  m_agent && user == 0 ? Ptr<Controller>(CreateObject<ExternalController>())
                                       : m_controller.Create<Controller>(),
                  wifi.hops[user],
                  cell.hops[user]};
    wearer.ledger->Setup(user, m_model);
    wearer.glasses->SetProcessor(m_glassesProcessor.Create<Processor>());
    wearer.phone->SetProcessor(m_phoneProcessor.Create<Processor>());
    if (!m_forecaster)
    {
        m_forecaster =
            std::make_shared<FrameForecaster>(m_model,
                                              Describe(wearer, cloud, nodes.glasses.GetN()));
    }
    wearer.controller->Setup({m_model, wifi.peak, cell.peak, m_forecaster});
    wearer.glasses->Setup(wearer.ledger, wearer.wifi);
    if (m_battery.IsTypeIdSet())
    {
        const auto battery = m_battery.Create<Battery>();
        battery->SetNode(nodes.glasses.Get(user));
        wearer.glasses->SetBattery(battery);
    }
    wearer.loop->Setup(wearer.controller, wearer.ledger, wearer.glasses, wearer.wifi, wearer.cell);
    wearer.loop->Watch(wearer.phone->GetProcessor(), cloud.GetProcessor());
    wearer.phone->Setup(wearer.ledger, wearer.wifi, wearer.cell, wearer.loop);
    nodes.glasses.Get(user)->AddApplication(wearer.glasses);
    nodes.phones.Get(user)->AddApplication(wearer.phone);
    cloud.AddUser(wearer.ledger, wearer.cell);
    return wearer;
}

} // namespace ns3::sew
