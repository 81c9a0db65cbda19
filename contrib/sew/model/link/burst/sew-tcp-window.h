// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace ns3::sew
{

/// The bytes that a TCP sender may have under way, by Cubic's rules. Times are in nanoseconds.
class TcpWindow
{
  public:
    static constexpr uint32_t SEGMENT_BYTES = 1448;

    /// The socket link's least timeout.
    static constexpr int64_t TIMEOUT = 200'000'000;

    /// Starts wide open, as a socket link's first connection does.
    void Open(double bufferBytes)
    {
        m_buffer = m_size = m_threshold = bufferBytes;
    }

    /// In bytes.
    uint64_t Get() const
    {
        return static_cast<int64_t>(m_size);
    }

    /// So many more bytes have been acknowledged.
    void Grow(uint64_t bytes, int64_t now)
    {
        m_unused = m_unused && bytes == 0;
        if (m_size >= m_buffer)
        {
            return;
        }
        const auto acked = static_cast<double>(bytes);
        if (m_size < m_threshold)
        {
            m_size = std::min(m_size + acked, m_threshold);
            return;
        }
        constexpr double BYTES_PER_CUBIC_SECOND = 0.4 * SEGMENT_BYTES;
        const double plateau =
            std::cbrt(std::max(0.0, m_lostAt - m_threshold) / BYTES_PER_CUBIC_SECOND);
        const double past = 1e-9 * static_cast<double>(now - m_lossTime) - plateau;
        const double target = m_lostAt + BYTES_PER_CUBIC_SECOND * past * past * past;
        m_size = std::min(std::clamp(target, m_size, m_size + acked / 2), m_buffer);
    }

    /// A queue has built up, which ends slow start as HyStart does.
    void NoteQueue(int64_t now)
    {
        if (m_size < m_threshold)
        {
            m_threshold = m_lostAt = m_size;
            m_lossTime = now;
        }
    }

    /// Later segments have shown that one was lost.
    void Lose(int64_t now)
    {
        m_lostAt = m_size < m_lostAt ? m_size * (1 + DECREASE) / 2 : m_size; // fast convergence
        m_lossTime = now;
        m_size = m_threshold = std::max(DECREASE * m_size, 2.0 * SEGMENT_BYTES);
    }

    /// Nothing has been acknowledged for a timeout. Only the first in a row lowers the threshold.
    void TimeOut(int64_t now)
    {
        if (m_unused) // it was the handshake
        {
            return;
        }
        if (m_size > SEGMENT_BYTES)
        {
            Lose(now);
        }
        m_size = SEGMENT_BYTES;
    }

    /// A new connection goes into slow start from this window, or from ten segments.
    void Restart(double bytes)
    {
        m_size = std::min(std::max(bytes, 10.0 * SEGMENT_BYTES), m_buffer);
        m_threshold = m_buffer;
        m_unused = true;
    }

  private:
    static constexpr double DECREASE = 0.7;

    double m_buffer = 0;
    double m_size = 0;
    double m_threshold = 0;
    double m_lostAt = 0; ///< the size at the last loss
    int64_t m_lossTime = 0;
    bool m_unused = false; ///< since a restart
};

} // namespace ns3::sew
