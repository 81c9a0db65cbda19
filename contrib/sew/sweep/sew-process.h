// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <sys/types.h>
#include <vector>

namespace ns3::sew
{

/// What a child process is to do. If the body throws, the child prints the line and exits with 2.
struct ChildTask
{
    std::function<void()> body;
    double seconds = 0; ///< if above zero, the child is killed after that long
};

/// How a child process ended.
struct Ending
{
    uint64_t id = 0;
    std::string failure; ///< such as "exit status 2"; empty if it succeeded
    std::string out;
    std::string err; ///< its last 64 KiB

    /// Why it failed, in one line.
    std::string GetCause() const;

    /// Throws that line as an Error, if it failed.
    void RefuseFailure() const;
};

/// Child processes, since ns-3 has one simulator in a process. None outlives this one.
class Children
{
  public:
    Children() = default;
    Children(const Children&) = delete;
    Children& operator=(const Children&) = delete;
    ~Children();

    size_t GetCount() const
    {
        return m_running.size();
    }

    void Start(uint64_t id, const ChildTask& task);

    /// Waits for any child to end.
    Ending Wait();

    /// A child that has ended, if there is one.
    std::optional<Ending> Poll();

  private:
    std::optional<Ending> Reap(int flags);

    struct CloseFile
    {
        void operator()(std::FILE* file) const
        {
            std::fclose(file);
        }
    };

    struct Child
    {
        uint64_t id;
        std::unique_ptr<std::FILE, CloseFile> out;
        std::unique_ptr<std::FILE, CloseFile> err;
    };

    std::map<pid_t, Child> m_running;
};

/// Replaces this process by a program, which is looked up in PATH. No shell sees the arguments.
[[noreturn]] void Execute(std::vector<std::string> arguments);

/// Runs a program in this folder, and waits for it.
Ending RunProgram(const std::vector<std::string>& arguments,
                  const std::filesystem::path& folder = ".");

/// The file of this name beside the running program.
std::filesystem::path BesideProgram(const std::string& name);

} // namespace ns3::sew
