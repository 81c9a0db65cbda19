// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-sweep-report.h"

#include "ns3/sew-error.h"
#include "ns3/sew-input-log.h"
#include "ns3/sew-quantity.h"
#include "ns3/sew-run-observer.h"
#include "ns3/sew-temporary.h"

#include <cstring>
#include <link.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

namespace ns3::sew
{

namespace
{

void
SendToSweep(nlohmann::json record)
{
    if (std::getenv(sweep::CHECK_VARIABLE) != nullptr)
    {
        record["build"] = sweep::ListOwnFiles();
    }
    const auto descriptor =
        ParseCount(std::getenv(sweep::REPORT_VARIABLE), 0, INT32_MAX, sweep::REPORT_VARIABLE);
    const auto bytes = nlohmann::json::to_cbor(record);
    if (write(static_cast<int>(descriptor), bytes.data(), bytes.size()) !=
        static_cast<ssize_t>(bytes.size()))
    {
        Fail("cannot report to the sweep: ", std::strerror(errno));
    }
}

class SweepObserver : public RunObserver
{
  public:
    static RunObserver* Find()
    {
        static SweepObserver observer;
        return sweep::IsRun() ? &observer : nullptr;
    }

    void Unused(const Options::Texts& settings) override
    {
        SendToSweep({{"unused", settings}});
    }

    /// Ends the process if this is only a check.
    void Starting() override
    {
        if (std::getenv(sweep::CHECK_VARIABLE) != nullptr)
        {
            SendToSweep({{"checked", true}});
            Temporary::RemoveAll();
            _exit(0);
        }
    }

    void Ended(const Summary& summary) override
    {
        std::vector<std::string> inputs;
        for (const auto& [role, input] : summary.inputs)
        {
            if (!input.file.path.empty())
            {
                inputs.push_back(input.file.path);
            }
        }
        const auto synthetic = [&summary](const char* hop) {
            const auto input = summary.inputs.find(hop);
            return input != summary.inputs.end() && input->second.file.path.empty();
        };
        SendToSweep({{"summary", summary.metrics},
                     {"inputs", inputs},
                     {"synthetic", (synthetic("wifi") ? 1 : 0) + (synthetic("cell") ? 2 : 0)}});
    }
};

const bool g_observing = (RunObserver::SetFinder(&SweepObserver::Find), true);

} // namespace

void
Publish(const Metrics& metrics, const std::vector<std::string>& inputs)
{
    if (sweep::IsRun())
    {
        std::set<std::string> all = GetInputLog();
        all.insert(inputs.begin(), inputs.end());
        SendToSweep({{"published", metrics}, {"inputs", all}});
    }
}

bool
sweep::IsRun()
{
    return std::getenv(REPORT_VARIABLE) != nullptr;
}

const std::vector<std::string>&
sweep::ListOwnFiles()
{
    static const auto files = [] {
        std::vector<std::string> found{std::filesystem::read_symlink("/proc/self/exe")};
        dl_iterate_phdr(
            [](dl_phdr_info* object, size_t, void* list) {
                if (std::strchr(object->dlpi_name, '/') != nullptr)
                {
                    static_cast<std::vector<std::string>*>(list)->emplace_back(object->dlpi_name);
                }
                return 0;
            },
            &found);
        return found;
    }();
    return files;
}

} // namespace ns3::sew
