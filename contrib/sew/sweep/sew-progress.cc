// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-progress.h"

#include <cstdio>

namespace ns3::sew
{

Progress::Progress(std::string label, int descriptor)
    : m_label(std::move(label)),
      m_descriptor(descriptor),
      m_terminal(isatty(descriptor) != 0),
      m_start(std::chrono::steady_clock::now())
{
}

Progress::~Progress()
{
    if (m_lastDrawn > 0)
    {
        dprintf(m_descriptor, "\r\033[K");
    }
}

void
Progress::Update(double done)
{
    const double elapsed =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - m_start).count();
    if (!m_terminal || !(done > 0) || elapsed < m_lastDrawn + 0.2)
    {
        return;
    }
    m_lastDrawn = elapsed;
    const std::string bar(static_cast<size_t>(30 * std::min(done, 1.0)), '#');
    dprintf(m_descriptor,
            "\r%s [%-30s] %3.0f%%, %.0f s left\033[K",
            m_label.c_str(),
            bar.c_str(),
            100 * done,
            elapsed * (1 - done) / done);
}

} // namespace ns3::sew
