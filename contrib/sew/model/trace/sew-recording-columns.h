// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-rate-trace.h"
#include "ns3/sew-table-reader.h"

namespace ns3::sew
{

/// The columns that `sew record` adds to a trace. In any other table it finds none, and does
/// nothing.
class RecordingColumns
{
  public:
    /// For a recording, it sets the trace's format, sizes and delay.
    RecordingColumns(const TableReader& table, RateTrace& trace);

    /// Whether the table is a recording.
    bool Exist() const
    {
        return !m_sizes.empty();
    }

    /// Adds the row's times as bits at its rate. The hop's delay is first taken out of both.
    void Read(TableReader& table, RateTrace& trace) const;

    /// Fills in `typical`, after the last row.
    void SetMedians(RateTrace& trace) const;

  private:
    std::vector<size_t> m_sizes;
    size_t m_back = 0;
    size_t m_busy = 0;
};

} // namespace ns3::sew
