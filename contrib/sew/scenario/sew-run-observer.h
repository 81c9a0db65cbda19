// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-options.h"
#include "ns3/sew-summary.h"

namespace ns3::sew
{

/// Watches the runs of this process on behalf of another program.
class RunObserver
{
  public:
    /// Installs the function that returns the observer, or null at times when there is none.
    static void SetFinder(RunObserver* (*find)());

    /// Null if there is none.
    static RunObserver* Find();

    virtual ~RunObserver() = default;

    /// Takes settings that have no effect in this run, each with its message.
    virtual void Unused(const Options::Texts& settings) = 0;

    /// The arguments have been accepted, and the work is about to start.
    virtual void Starting() = 0;

    /// A scenario has run, and written its files.
    virtual void Ended(const Summary& summary) = 0;
};

/// Takes settings that have no effect, each with its message. The first is an Error, unless an
/// observer takes them.
void RefuseUnused(const Options::Texts& settings);

/// Tells the observer, if there is one.
void AnnounceStart();

} // namespace ns3::sew
