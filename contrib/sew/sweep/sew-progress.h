// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <chrono>
#include <string>
#include <unistd.h>

namespace ns3::sew
{

/// A progress line on standard error, if that is a terminal. It is wiped when the work ends.
class Progress
{
  public:
    explicit Progress(std::string label, int descriptor = STDERR_FILENO);
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    bool IsShown() const
    {
        return m_terminal;
    }

    /// Takes the share that is done, from 0 to 1.
    void Update(double done);

  private:
    std::string m_label;
    int m_descriptor;
    bool m_terminal;
    std::chrono::steady_clock::time_point m_start;
    double m_lastDrawn = 0; ///< seconds after the start
};

} // namespace ns3::sew
