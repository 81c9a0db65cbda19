// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-process.h"

#include "ns3/sew-error.h"

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <iostream>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

namespace ns3::sew
{

namespace
{

std::string
ReadEnd(std::FILE* file, off_t most)
{
    const off_t size = lseek(fileno(file), 0, SEEK_END);
    std::string text(std::min(size, most), '\0');
    if (pread(fileno(file), text.data(), text.size(), size - std::min(size, most)) !=
        std::min(size, most))
    {
        Fail("cannot read a child's output: ", std::strerror(errno));
    }
    return text;
}

[[noreturn]] void
BeChild(pid_t parent, const ChildTask& task)
{
    setpgid(0, 0); // so that its own children can be stopped with it
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)
    {
        _exit(1);
    }
    const auto micros = static_cast<time_t>(std::ceil(std::min(task.seconds, 1e8) * 1e6));
    const itimerval limit{{}, {micros / 1'000'000, micros % 1'000'000}};
    setitimer(ITIMER_REAL, &limit, nullptr);
    try
    {
        task.body();
        if (!std::cout.flush())
        {
            Fail("cannot write to the temporary folder: ", std::strerror(errno));
        }
    }
    catch (const std::exception& error)
    {
        _exit(Error(error.what()).Report());
    }
    _exit(0);
}

} // namespace

Children::~Children()
{
    for (const auto& [pid, child] : m_running)
    {
        kill(-pid, SIGKILL);
        kill(pid, SIGKILL);
        waitpid(pid, nullptr, 0);
    }
}

void
Children::Start(uint64_t id, const ChildTask& task)
{
    Child child{id, decltype(Child::out)(std::tmpfile()), decltype(Child::err)(std::tmpfile())};
    std::cout.flush();
    const pid_t parent = getpid();
    const pid_t pid = child.out && child.err ? fork() : -1;
    if (pid < 0)
    {
        Fail("cannot start a process: ", std::strerror(errno));
    }
    if (pid == 0)
    {
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        dup2(fileno(child.out.get()), STDOUT_FILENO);
        dup2(fileno(child.err.get()), STDERR_FILENO);
        BeChild(parent, task);
    }
    m_running.emplace(pid, std::move(child));
}

Ending
Children::Wait()
{
    auto ending = Reap(0);
    while (!ending)
    {
        ending = Reap(0);
    }
    return *std::move(ending);
}

std::optional<Ending>
Children::Poll()
{
    return m_running.empty() ? std::nullopt : Reap(WNOHANG);
}

std::optional<Ending>
Children::Reap(int flags)
{
    int status = 0;
    const pid_t pid = waitpid(-1, &status, flags);
    if (pid < 0 && errno != EINTR)
    {
        Fail("cannot wait for a process: ", std::strerror(errno));
    }
    const auto ended = m_running.extract(pid);
    if (!ended)
    {
        return std::nullopt;
    }
    kill(-pid, SIGKILL);
    const std::string failure = status == 0         ? ""
                                : WIFEXITED(status) ? Concat("exit status ", WEXITSTATUS(status))
                                : WTERMSIG(status) == SIGALRM ? "time limit"
                                                              : strsignal(WTERMSIG(status));
    const Child& child = ended.mapped();
    return Ending{child.id,
                  failure,
                  ReadEnd(child.out.get(), 1 << 30),
                  ReadEnd(child.err.get(), 64 << 10)};
}

void
Execute(std::vector<std::string> arguments)
{
    std::vector<char*> pointers(arguments.size() + 1);
    std::transform(arguments.begin(), arguments.end(), pointers.begin(), [](std::string& argument) {
        return argument.data();
    });
    execvp(pointers[0], pointers.data());
    Fail("cannot run ", arguments[0], ": ", std::strerror(errno));
}

Ending
RunProgram(const std::vector<std::string>& arguments, const std::filesystem::path& folder)
{
    const auto body = [&] {
        current_path(folder);
        Execute(arguments);
    };
    Children children;
    children.Start(0, {body});
    return children.Wait();
}

std::filesystem::path
BesideProgram(const std::string& name)
{
    return std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
}

std::string
Ending::GetCause() const
{
    const size_t end = err.find_last_not_of("\n ") + 1;
    const size_t start = end == 0 ? 0 : err.rfind('\n', end - 1) + 1;
    const std::string line = err.substr(start, end - start);
    return line.empty() ? failure
           : line.rfind("sew: ", 0) == 0 && failure == "exit status 2"
               ? line.substr(5)
               : Concat(failure, ": ", line.substr(0, 300));
}

void
Ending::RefuseFailure() const
{
    if (!failure.empty())
    {
        Fail(GetCause());
    }
}

} // namespace ns3::sew
