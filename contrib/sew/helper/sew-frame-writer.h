// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-atomic-file.h"
#include "ns3/sew-frame.h"

namespace ns3::sew
{

/// Writes frames.csv, a row for each frame.
class FrameWriter
{
  public:
    /// Times in the file count from `origin`.
    FrameWriter(const std::filesystem::path& path, Time origin);

    void Add(const Frame& frame);

    /// Writes the last rows. The caller commits the file.
    AtomicFile& Finish();

  private:
    AtomicFile m_file;
    Time m_origin;
    std::string m_buffer;
    size_t m_used = 0;
};

} // namespace ns3::sew
