// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-paper.h"
#include "sweep/sew-file-watch.h"
#include "sweep/sew-workers.h"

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

    /// As RunInWorkers, but it runs only the jobs that have no result yet.
    std::vector<Series> Run(size_t count, const std::function<Series(size_t)>& job);

  private:
    std::filesystem::path PathOf(size_t job) const;
    std::optional<Series> Find(size_t job) const;

    std::filesystem::path m_folder;
    size_t m_workers;
    std::string m_label;
    std::vector<std::string> m_inputs;
    FileWatch m_watch;
    std::string m_origin; ///< all that the results depend on
};

} // namespace ns3::sew
