// SPDX-License-Identifier: GPL-2.0-or-later

// The suite for ns-3's test.py. The full tests are in the repository's test/ folder.

#include "ns3/sew-scenario.h"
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

class SewTestSuite : public TestSuite
{
  public:
    SewTestSuite()
        : TestSuite("sew")
    {
        AddTestCase(new FixedConfigurationCase("fixed:1", 40, 139.056));
        AddTestCase(new FixedConfigurationCase("fixed:2", 10 + 30, 7));
        AddTestCase(new FixedConfigurationCase("fixed:5", 20 + 20 + 8 + 200 + 2, 47.904 + 14));
    }
};

SewTestSuite g_sewTestSuite;
} // namespace

} // namespace ns3::sew
