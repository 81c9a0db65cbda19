// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-atomic-file.h"
#include "ns3/sew-frame.h"

#include <optional>
#include <vector>

namespace ns3::sew
{

/// Writes frames.csv, a row for each frame.
class FrameWriter
{
  public:
    /// Times in the file count from `origin`.
    FrameWriter(const std::filesystem::path& path, Time origin);

    /// Takes each user's frames in order.
    void Add(const Frame& frame);

    /// Ends a user's rows. The last gets the overhead that came after it, so that the file adds up.
    void AddLast(uint32_t user, double overheadJoules);

    /// Writes the last rows. The caller commits the file.
    AtomicFile& Finish();

  private:
    void Write(const Frame& frame);

    AtomicFile m_file;
    Time m_origin;
    std::vector<std::optional<Frame>> m_newest; ///< of each user, not yet written
    std::string m_buffer;
    size_t m_used = 0;
};

} // namespace ns3::sew
