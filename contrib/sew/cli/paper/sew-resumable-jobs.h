// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-paper-request.h"
#include "sew-series.h"
#include "sweep/sew-file-watch.h"

#include <functional>

namespace ns3::sew
{

/// The jobs of one experiment of `sew paper`. Each result is kept in the folder as it arrives, and
/// counts again only with the same build, seed, attributes, settings and input files.
class ResumableJobs
{
  public:
    /// `settings` has all else that the results depend on. Make it before the inputs are read.
    ResumableJobs(const PaperRequest& request,
                  std::string label,
                  const std::string& settings,
                  std::vector<std::string> inputs = {});

    /// The results of jobs 0 to count - 1. Each that has none yet runs in a child process. The
    /// first Error in any of them ends all, and is thrown here.
    std::vector<Series> Run(size_t count, const std::function<Series(size_t)>& job);

  private:
    std::filesystem::path PathOf(size_t job) const;
    std::optional<Series> Find(size_t job) const;
    void Keep(size_t job, const Series& series);

    std::filesystem::path m_folder;
    size_t m_workers;
    std::string m_label;
    std::vector<std::string> m_inputs;
    FileWatch m_watch;
    std::string m_origin; ///< all that the results depend on
};

} // namespace ns3::sew
