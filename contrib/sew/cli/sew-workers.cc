// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-workers.h"

#include "sew-progress.h"

#include "ns3/sew-error.h"

#include <csignal>
#include <cstring>
#include <memory>
#include <nlohmann/json.hpp>
#include <sys/wait.h>
#include <unistd.h>

namespace ns3::sew
{

namespace
{
struct CloseFile
{
    void operator()(std::FILE* file) const
    {
        std::fclose(file);
    }
};

/// The children that are running, each with the file that it answers in.
class Children
{
  public:
    Children() = default;
    Children(const Children&) = delete;
    Children& operator=(const Children&) = delete;

    ~Children()
    {
        for (const auto& [pid, child] : m_running)
        {
            kill(pid, SIGKILL);
            waitpid(pid, nullptr, 0);
        }
    }

    size_t GetCount() const
    {
        return m_running.size();
    }

    void Start(size_t index, const std::function<Series(size_t)>& job)
    {
        Child child{index, std::unique_ptr<std::FILE, CloseFile>(std::tmpfile())};
        const pid_t pid = child.answer ? fork() : -1;
        if (pid < 0)
        {
            Fail("cannot start a worker: ", std::strerror(errno));
        }
        if (pid == 0)
        {
            nlohmann::json answer;
            try
            {
                answer = job(index);
            }
            catch (const std::exception& error)
            {
                answer = error.what();
            }
            const auto bytes = nlohmann::json::to_cbor(answer);
            std::fwrite(bytes.data(), 1, bytes.size(), child.answer.get());
            _exit(std::fclose(child.answer.get()) == 0 ? 0 : 1);
        }
        m_running.emplace(pid, std::move(child));
    }

    void Collect(std::vector<Series>& results)
    {
        int status = 0;
        auto ended = m_running.extract(wait(&status));
        if (ended.empty() || status != 0)
        {
            Fail("a worker process died");
        }
        std::rewind(ended.mapped().answer.get());
        const auto answer = nlohmann::json::from_cbor(ended.mapped().answer.get());
        if (answer.is_string())
        {
            throw Error(answer.get<std::string>());
        }
        results[ended.mapped().index] = answer.get<Series>();
    }

  private:
    struct Child
    {
        size_t index;
        std::unique_ptr<std::FILE, CloseFile> answer;
    };

    std::map<pid_t, Child> m_running;
};
} // namespace

std::vector<Series>
RunInWorkers(const std::string& label,
             size_t count,
             size_t workers,
             const std::function<Series(size_t)>& job)
{
    std::vector<Series> results(count);
    Progress progress(label);
    Children children;
    for (size_t started = 0, done = 0; done < count;)
    {
        if (started < count && children.GetCount() < workers)
        {
            children.Start(started++, job);
        }
        else
        {
            children.Collect(results);
            progress.Update(static_cast<double>(++done) / static_cast<double>(count));
        }
    }
    return results;
}

} // namespace ns3::sew
