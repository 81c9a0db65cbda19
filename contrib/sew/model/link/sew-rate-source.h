// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/data-rate.h"
#include "ns3/object.h"
#include "ns3/sew-indexed-random.h"
#include "ns3/sew-rate-trace.h"
#include "ns3/sew-time.h"

#include <functional>
#include <list>
#include <memory>

namespace ns3::sew
{

/// A rate over all of time: a constant, or a trace that is replayed whenever it runs out.
class RateSource : public Object
{
  public:
    enum Replay
    {
        LOOP,    ///< unchanged
        PERTURB, ///< the paper's rule: rotated, perhaps reversed, and with noise
    };

    /// A stretch of time with one rate. Each reader has its own, and may copy it to look ahead.
    struct Cursor
    {
        int64_t end = 0;    ///< in time steps, excluded
        double rate = 0;    ///< bit/s
        uint64_t count = 0; ///< rows entered
        uint64_t pass = 0;
        size_t left = 0; ///< rows of this pass still to come
        size_t row = 0;
        bool reversed = false;
    };

    static TypeId GetTypeId();

    /// Hears of a new constant twice: just before it holds, and once it has `changed`.
    using Watcher = std::function<void(bool changed)>;

    /// It may be called during a run.
    void SetConstant(double bitsPerSecond);

    /// Before the run.
    void SetTrace(std::shared_ptr<const RateTrace> trace);

    /// Adds a watcher, until the same reader calls Forget.
    void Watch(const void* reader, Watcher watcher);

    /// Removes the reader's watcher.
    void Forget(const void* reader);

    /// Whether the rate has been above zero at any time before now.
    bool HasHadRate(const Time& now);

    /// Null for a constant.
    const std::shared_ptr<const RateTrace>& GetTrace() const
    {
        return m_trace;
    }

    /// The largest rate of the first pass, in bit/s.
    double GetPeak() const
    {
        return m_peak;
    }

    /// Moves the cursor on to the stretch that holds this time step.
    void Seek(Cursor& cursor, int64_t step)
    {
        if (cursor.end < m_past.end && m_past.end <= step)
        {
            cursor = m_past; // which has been through the same rows
        }
        while (cursor.end <= step)
        {
            Advance(cursor);
        }
    }

    /// Moves the cursor to the next stretch.
    void Advance(Cursor& cursor);

    /// The stretch that holds the last instant before `now`, which never runs backwards.
    const Cursor& Before(const Time& now)
    {
        Seek(m_past, std::max<int64_t>(now.GetTimeStep() - 1, 0));
        return m_past;
    }

    /// The trace if it is a recording, and otherwise null.
    const RateTrace* GetRecording() const
    {
        return m_trace && !m_trace->sizes.empty() ? m_trace.get() : nullptr;
    }

    /// Takes two streams.
    int64_t AssignStreams(int64_t stream);

    /// Whether the seed has had an effect.
    bool WasRandom() const;

  private:
    void SetRate(DataRate rate);
    DataRate GetRate() const;
    void Tell(bool changed) const;
    void StartPass(Cursor& cursor);

    Replay m_replay = LOOP;
    bool m_randomStart = false;
    double m_rowRate = 0;
    Time m_origin;
    double m_peak = 0; ///< or the constant
    std::shared_ptr<const RateTrace> m_trace;
    IndexedRandom m_passRandom;
    IndexedRandom m_rowRandom;
    Cursor m_past;
    std::list<std::pair<const void*, Watcher>> m_watchers;
};

} // namespace ns3::sew
