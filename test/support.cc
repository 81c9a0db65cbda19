// SPDX-License-Identifier: GPL-2.0-or-later

#include "support.h"

#include <boost/algorithm/string.hpp>
#include <cstdlib>
#include <iterator>
#include <rapidcheck.h>
#include <sys/wait.h>

namespace ns3::sew
{

void
Fixture::SetUp()
{
    std::string name = std::filesystem::temp_directory_path() / "sew test XXXXXX";
    ASSERT_NE(mkdtemp(name.data()), nullptr);
    m_folder = name;
    current_path(m_folder);
}

void
Fixture::TearDown()
{
    Simulator::Destroy();
    Config::Reset();
    current_path(m_folder.parent_path());
    remove_all(m_folder);
}

std::vector<std::string>
Words(const std::string& text)
{
    std::istringstream stream(text);
    return {std::istream_iterator<std::string>(stream), {}};
}

Trial::Trial(const std::string& arguments)
{
    Config::Reset();
    CommandLine commandLine;
    Parse(commandLine, Words(arguments));
}

Summary
Trial::Finish()
{
    for (uint32_t user = 0; user < GetNodes().glasses.GetN(); ++user)
    {
        GetWearer(user).ledger->TraceConnectWithoutContext("Frame",
                                                           MakeCallback(&Trial::AddFrame, this));
    }
    GetWearer().controller->TraceConnectWithoutContext("Decision",
                                                       MakeCallback(&Trial::AddDecision, this));
    return Run();
}

void
Trial::AddFrame(const Frame& frame)
{
    frames.push_back(frame);
}

void
Trial::AddDecision(const Observation& observation, Action action)
{
    observations.push_back(observation);
    actions.push_back(action);
}

Summary
Simulate(const std::string& arguments)
{
    return Trial(arguments).Run();
}

std::string
ErrorOf(const std::function<void()>& action)
{
    try
    {
        action();
    }
    catch (const Error& error)
    {
        return error.what();
    }
    return "no error";
}

Exit
Shell(const std::string& command)
{
    setenv("SEW_BUILD", SEW_BINARY_DIR, 1);
    setenv("SEW_SOURCE", SEW_SOURCE_DIR, 1);
    const std::string path =
        R"(PATH="$SEW_BUILD/bin:$SEW_BUILD/examples:$SEW_BUILD/scratch:$PATH"; )";
    const int status = std::system((path + "(" + command + "\n) >.out 2>.err </dev/null").c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, ReadFile(".out"), ReadFile(".err")};
}

std::string
DataFile(const std::string& name)
{
    const char* folder = std::getenv("SEW_DATA_DIR");
    const std::string path = folder == nullptr ? "" : Concat(folder, '/', name);
    return std::filesystem::exists(path) ? path : "";
}

std::string
RealTraceArguments()
{
    const std::string wifi = DataFile("traces/output_11ax_sr_simulations_sce1.txt");
    const std::string cell = DataFile("traces/dataset_speedtest_ookla_full.csv");
    if (wifi.empty() || cell.empty())
    {
        return "";
    }
    std::filesystem::create_symlink(wifi, "komondor.txt");
    std::filesystem::create_symlink(cell, "ookla.csv");
    return " --wifi=komondor.txt --wifiRows=3000 --wifiPeak=1500Mbps --cell=ookla.csv "
           "--cellColumn=uplink_Mbps ";
}

double
Ms(const Time& time)
{
    return time.GetSeconds() * 1e3;
}

bool
CheckOften(int times, const std::function<void()>& property)
{
    return rc::check([&] {
        for (int i = 0; i < times / 100; ++i)
        {
            property();
        }
    });
}

} // namespace ns3::sew
