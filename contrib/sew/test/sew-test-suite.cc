// SPDX-License-Identifier: GPL-2.0-or-later

// The suite for ns-3's test.py. The full tests are in the repository's test/ folder.

#include "ns3/sew-scenario.h"
#include "ns3/sew-tuning.h"
#include "ns3/test.h"

namespace ns3::sew
{

namespace
{
/// Checks one fixed configuration against latency and energy worked out by hand.
class FixedConfigurationCase : public TestCase
{
  public:
    FixedConfigurationCase(const std::string& controller, double milliseconds, double millijoules)
        : TestCase(controller),
          m_milliseconds(milliseconds),
          m_millijoules(millijoules)
    {
    }

  private:
    void DoRun() override
    {
        Scenario scenario;
        scenario.Set("preset", "paper").Set("steps", "100").Set("controller", GetName());
        scenario.Set("wifi", "960Mbps").Set("cell", "96Mbps").Set("cloudTime", "constant");
        const Summary summary = scenario.Run();
        NS_TEST_EXPECT_MSG_EQ(summary.Get("completed"), 100, "frames were lost");
        NS_TEST_EXPECT_MSG_EQ_TOL(summary.Get("latency_ms_mean"), m_milliseconds, 1e-6, "latency");
        NS_TEST_EXPECT_MSG_EQ_TOL(summary.Get("energy_mj_per_frame"),
                                  m_millijoules,
                                  1e-6,
                                  "energy");
    }

    double m_milliseconds;
    double m_millijoules;
};

std::string
ListChangedDefaults()
{
    std::string names;
    for (uint16_t index = 0; index < TypeId::GetRegisteredN(); ++index)
    {
        const TypeId type = TypeId::GetRegistered(index);
        for (size_t i = 0; i < type.GetAttributeN(); ++i)
        {
            names += HasUserDefault(type.GetAttribute(i)) ? type.GetAttributeFullName(i) + ' ' : "";
        }
    }
    return names;
}

/// Runs a radio, where this ns-3 has it, and checks the time of a tensor against the top rate.
class RadioCase : public TestCase
{
  public:
    RadioCase(const std::string& hop, const std::string& radio)
        : TestCase(radio),
          m_hop(hop)
    {
    }

  private:
    void DoRun() override
    {
        const std::string changedBefore = ListChangedDefaults();
        Scenario scenario;
        scenario.Set("wifi", "1000Gbps")
            .Set("cell", "1000Gbps")
            .Set(m_hop, GetName())
            .Set(m_hop == "wifi" ? "cellDelay" : "wifiDelay", "0s");
        scenario.Set("controller", "fixed:3")
            .Set("cloudTime", "constant")
            .Set("fps", "5")
            .Set("duration", "0.4s");
        const double fastest =
            9.6e9 / (m_hop == "wifi" ? scenario.GetWifi() : scenario.GetCell()).peak;
        NS_TEST_EXPECT_MSG_EQ_TOL(scenario.Run().Get("latency_ms_mean") - 6,
                                  2 * fastest,
                                  fastest,
                                  "ms on the hop");
        NS_TEST_EXPECT_MSG_EQ(ListChangedDefaults(), changedBefore, "a default has leaked");
    }

    std::string m_hop;
};

/// With ns-3's assertions on, as they are in most trees.
class BatteryCase : public TestCase
{
  public:
    BatteryCase()
        : TestCase("battery")
    {
    }

  private:
    void DoRun() override
    {
        for (const auto& [charge, seconds] :
             {std::pair("0J", 0.0), std::pair("1mJ", 1 / 700.0), std::pair("17.5mJ", 0.105)})
        {
            Scenario scenario;
            scenario.Set("controller", "fixed:2")
                .Set("wifi", "960Mbps")
                .Set("duration", "1s")
                .Set("battery", charge);
            NS_TEST_EXPECT_MSG_EQ_TOL(scenario.Run().Get("battery_lifetime_s"),
                                      seconds,
                                      1e-8,
                                      charge);
        }
    }
};

class SewTestSuite : public TestSuite
{
  public:
    SewTestSuite()
        : TestSuite("sew")
    {
        AddTestCase(new FixedConfigurationCase("fixed:1", 40, 139.056));
        AddTestCase(new FixedConfigurationCase("fixed:2", 10 + 30, 7));
        AddTestCase(new FixedConfigurationCase("fixed:5", 20 + 20 + 8 + 200 + 2, 47.904 + 14));
        AddTestCase(new BatteryCase);
        AddTestCase(new RadioCase("wifi", "80211ax"));
        if (GetNs3Minor() >= 41)
        {
            AddTestCase(new RadioCase("wifi", "80211be"));
        }
        if (TypeId nr; TypeId::LookupByNameFailSafe("ns3::NrHelper", &nr))
        {
            AddTestCase(new RadioCase("cell", "nr"));
        }
    }
};

SewTestSuite g_sewTestSuite;
} // namespace

} // namespace ns3::sew
