// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-sweep-job.h"

#include "sew-file-watch.h"

#include "ns3/rng-stream.h"
#include "ns3/sew-error.h"
#include "ns3/sew-sweep-report.h"

#include <algorithm>
#include <fcntl.h>
#include <set>
#include <unistd.h>

namespace ns3::sew
{

namespace
{

/// Returns why the records give no result, or nothing.
std::string
ReadRecords(const std::string& bytes, JobResult& result)
{
    std::vector<Metrics> summaries;
    for (std::istringstream stream(bytes); stream.peek() != EOF;)
    {
        const auto record = nlohmann::json::from_cbor(stream, false);
        const auto append = [&record](const char* key, auto& list) {
            const auto more = record.value(key, std::decay_t<decltype(list)>());
            list.insert(list.end(), more.begin(), more.end());
        };
        append("published", result.metrics);
        append("inputs", result.inputs);
        if (record.contains("summary"))
        {
            summaries.push_back(record["summary"]);
        }
        result.synthetic |= record.value("synthetic", 0);
        result.unused.merge(record.value("unused", decltype(result.unused)()));
        result.stopped = record.value("checked", result.stopped);
        result.buildFiles = record.value("build", result.buildFiles);
    }
    if (summaries.size() == 1)
    {
        result.metrics.insert(result.metrics.end(), summaries[0].begin(), summaries[0].end());
    }
    std::set<std::string_view> names;
    for (const auto& [name, value] : result.metrics)
    {
        if (!names.insert(name).second)
        {
            return "it reported " + Quote(name) + " twice";
        }
    }
    if (result.metrics.empty() && !result.stopped)
    {
        return Concat("it ran ",
                      summaries.size(),
                      " scenarios and published no numbers; call sew::Publish");
    }
    return "";
}

/// What a job's child process does.
void
RunHere(const SweepJob& job, BuiltInProgram builtIn)
{
    // The file that was standard output takes the reports.
    setenv(sweep::REPORT_VARIABLE, std::to_string(dup(STDOUT_FILENO)).c_str(), 1);
    dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
    job.checks ? setenv(sweep::CHECK_VARIABLE, "1", 1) : unsetenv(sweep::CHECK_VARIABLE);
    if (job.program.empty())
    {
        builtIn(job.arguments);
        return;
    }
    std::vector<std::string> words{job.program};
    words.insert(words.end(), job.arguments.begin(), job.arguments.end());
    Execute(words);
}

} // namespace

ChildTask
SweepJob::ToTask(BuiltInProgram builtIn) const
{
    // ns-3 takes 10 ms to fill the tables for its first random stream. Forked runs inherit them.
    [[maybe_unused]] static const RngStream first(1, 1, 1);
    return {[job = *this, builtIn] { RunHere(job, builtIn); }, seconds};
}

JobResult
JobResult::From(const SweepJob& job, const Ending& ending)
{
    JobResult result;
    result.id = job.id;
    result.errors = ending.err;
    try
    {
        result.failure =
            ending.failure.empty() ? ReadRecords(ending.out, result) : ending.GetCause();
    }
    catch (const nlohmann::json::exception&)
    {
        result.failure = "its report is damaged";
    }
    if (job.identifies)
    {
        if (!job.program.empty() &&
            std::none_of(result.buildFiles.begin(),
                         result.buildFiles.end(),
                         [&job](const std::string& file) {
                             std::error_code ignored;
                             return std::filesystem::equivalent(file, job.program, ignored);
                         }))
        {
            result.buildFiles.push_back(job.program); // it wraps the one that reported
        }
        result.build = DescribeBuild(result.buildFiles);
    }
    return result;
}

} // namespace ns3::sew
