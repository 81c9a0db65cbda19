// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-wearer.h"

#include "ns3/double.h"
#include "ns3/sew-error.h"
#include "ns3/sew-fixed-controller.h"
#include "ns3/sew-q-learning-controller.h"
#include "ns3/sew-tuning.h"
#include "ns3/uinteger.h"

namespace ns3::sew
{

WearerHelper::WearerHelper(Options& options, bool paper, bool packets, Ptr<const CostModel> model)
    : m_model(model)
{
    const auto underPaper = [paper](const char* value) { return paper ? value : ""; };
    m_ledger = options.MakeFactory("ledger", FrameLedger::GetTypeId(), {{"Timeout", "timeout"}});

    std::vector<Options::Binding> loop{{"ControlPeriod", "controlPeriod", underPaper("0s")},
                                       {"ViolationPeriod", "violationPeriod"},
                                       {"Observe", "observe", packets ? "" : underPaper("true")},
                                       {"DecisionSize", "", underPaper("0")}};
    const auto sample =
        options.MakeFactory("control_loop", ControlLoop::GetTypeId(), loop).Create<ControlLoop>();
    if (!sample->SeesTrueRates() && options.GetText("controller").rfind("fixed:", 0) != 0)
    {
        loop.push_back({"ProbeSize", "probeSize", "", Dimension::SIZE});
    }
    m_loop = options.MakeFactory("control_loop", ControlLoop::GetTypeId(), loop);
    ChooseController(options);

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
WearerHelper::ChooseController(Options& options)
{
    const std::string name = options.GetText("controller", "q-learning");
    if (name.rfind("fixed:", 0) == 0)
    {
        const auto config =
            ParseCount(name.substr(6), 1, m_model->GetProfile().GetCount(), "--controller=fixed:N");
        m_controller = options.MakeFactory("controller",
                                           FixedController::GetTypeId(),
                                           {{"Config", "", Concat(config)}});
        m_controller.Set("Config", UintegerValue(config));
        return;
    }
    TypeId type = QLearningController::GetTypeId();
    if (name != "q-learning" && !(TypeId::LookupByNameFailSafe(name, &type) &&
                                  type.IsChildOf(Controller::GetTypeId()) && type.HasConstructor()))
    {
        Fail("--controller: ",
             Quote(name),
             " is not q-learning, fixed:N or the TypeId of a controller");
    }
    std::vector<Options::Binding> bindings;
    if (type.IsChildOf(LearningController::GetTypeId()))
    {
        bindings.push_back({"Frozen", "freeze"});
        const bool frozen = options.MakeFactory("controller", type, bindings)
                                .Create<LearningController>()
                                ->IsFrozen();
        if (frozen && options.GetText("loadPolicy").empty())
        {
            Fail("--freeze needs --loadPolicy: the controller has learnt nothing yet");
        }
        if (TypeId::AttributeInformation rate;
            !frozen && type.LookupAttributeByName("LearningRate", &rate))
        {
            bindings.push_back({"LearningRate", "learningRate"});
        }
    }
    m_controller = options.MakeFactory("controller", type, bindings);
    if (type == QLearningController::GetTypeId())
    {
        const auto& set = options.GetAttributes().at("controller");
        for (const std::string attribute :
             {"Epsilon", "Gamma", "LearningRate", "DecaySteps", "MinRate"})
        {
            const bool decays = attribute == "DecaySteps" || attribute == "MinRate";
            const std::string argument = type.GetName() + "::" + attribute;
            if (options.GetArgumentDefaults().count(argument) > 0 &&
                (set.at("Frozen") == "true" || (decays && set.at("LearningRate") != "exponential")))
            {
                Fail("--",
                     argument,
                     " would have no effect: it needs an agent that learns",
                     decays ? " at the exponential rate" : "");
            }
        }
    }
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
                      const Network& wifi,
                      const Network& cell,
                      CloudApplication& cloud) const
{
    Wearer wearer{m_glasses.Create<GlassesApplication>(),
                  m_phone.Create<PhoneApplication>(),
                  m_ledger.Create<FrameLedger>(),
                  m_loop.Create<ControlLoop>(),
                  m_controller.Create<Controller>(),
                  wifi.hops[user],
                  cell.hops[user]};
    wearer.ledger->Setup(user, m_model);
    wearer.controller->Setup({m_model, wifi.peak, cell.peak});
    wearer.glasses->SetProcessor(m_glassesProcessor.Create<Processor>());
    wearer.glasses->Setup(wearer.ledger, wearer.wifi);
    if (m_battery.IsTypeIdSet())
    {
        const auto battery = m_battery.Create<Battery>();
        battery->SetNode(nodes.glasses.Get(user));
        wearer.glasses->SetBattery(battery);
    }
    wearer.loop->Setup(wearer.controller, wearer.ledger, wearer.glasses, wearer.wifi, wearer.cell);
    wearer.phone->SetProcessor(m_phoneProcessor.Create<Processor>());
    wearer.phone->Setup(wearer.ledger, wearer.wifi, wearer.cell, wearer.loop);
    nodes.glasses.Get(user)->AddApplication(wearer.glasses);
    nodes.phones.Get(user)->AddApplication(wearer.phone);
    cloud.AddUser(wearer.ledger, wearer.cell);
    return wearer;
}

} // namespace ns3::sew
