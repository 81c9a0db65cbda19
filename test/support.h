// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/core-module.h"
#include "ns3/sew-module.h"

#include <filesystem>
#include <gmock/gmock.h>
#include <string>
#include <vector>

namespace ns3::sew
{

/// Runs each test in an empty folder of its own, and undoes what it did to ns-3's globals.
class Fixture : public testing::Test
{
  protected:
    void SetUp() override;
    void TearDown() override;

  private:
    std::filesystem::path m_folder;
};

/// Splits at blanks.
std::vector<std::string> Words(const std::string& text);

/// A scenario from arguments as `sew run` takes them, which keeps every frame and decision.
class Trial : public Scenario
{
  public:
    explicit Trial(const std::string& arguments);

    Summary Finish();

    std::vector<Frame> frames;
    std::vector<Observation> observations;
    std::vector<Action> actions;

  private:
    void AddFrame(const Frame& frame);
    void AddDecision(const Observation& observation, Action action);
};

Summary Simulate(const std::string& arguments);

/// The message of the Error that the action throws, or "no error".
std::string ErrorOf(const std::function<void()>& action);

struct Exit
{
    int status;
    std::string out;
    std::string err;
};

/// Runs a shell command, with the build's programs on the path.
Exit Shell(const std::string& command);

/// A file under SEW_DATA_DIR, or an empty text if there is none.
std::string DataFile(const std::string& name);

/// The arguments for the paper's two real traces, or an empty text.
std::string RealTraceArguments();

double Ms(const Time& time);

/// Runs a RapidCheck property so many times, where the usual hundred would leave most forms
/// untried.
bool CheckOften(int times, const std::function<void()>& property);

} // namespace ns3::sew
