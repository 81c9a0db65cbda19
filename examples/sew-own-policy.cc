// SPDX-License-Identifier: GPL-2.0-or-later

// A new policy with no change to the module: offload while Wi-Fi has a safety margin.
// Try --Cautious::Margin=1.5, or --controller=predictive for comparison.

#include "ns3/core-module.h"
#include "ns3/sew-module.h"

#include <iostream>

using namespace ns3;

class Cautious : public sew::Controller
{
  public:
    static TypeId GetTypeId()
    {
        static TypeId tid = TypeId("Cautious")
                                .SetParent<sew::Controller>()
                                .AddConstructor<Cautious>()
                                .AddAttribute("Margin",
                                              "How many times faster than needed the link must be.",
                                              DoubleValue(1.2),
                                              MakeDoubleAccessor(&Cautious::m_margin),
                                              MakeDoubleChecker<double>(0));
        return tid;
    }

  private:
    sew::Action DoDecide(const sew::Observation& observation) override
    {
        return Prefer(Predict(2, observation).headroom >= m_margin ? 2 : 1);
    }

    double m_margin = 0;
};

NS_OBJECT_ENSURE_REGISTERED(Cautious);

int
main(int argc, char* argv[])
try
{
    sew::Scenario scenario;
    scenario.SetDefault("controller", "Cautious");
    CommandLine commandLine(__FILE__);
    scenario.Parse(commandLine, argc, argv);
    std::cout << scenario.Run();
    return 0;
}

catch (const sew::Error& error)
{
    return error.Report();
}
