// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sweep/sew-sweep-results.h"

#include "ns3/sew-output-folder.h"

namespace ns3::sew
{

/// The runs.csv, summary.csv and failures.csv of a sweep's folder.
class SweepTableFiles
{
  public:
    /// It is an Error if one of them could not be replaced. The store must outlive it.
    SweepTableFiles(const std::filesystem::path& folder, const Grid& grid, SweepStore& store);

    OutputFolder& GetFolder()
    {
        return m_folder;
    }

    /// Replaces them, and removes the figures of the old ones.
    void Write(const SweepResults& results);

  private:
    OutputFolder m_folder;
};

} // namespace ns3::sew
