// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-run-observer.h"

#include "ns3/sew-error.h"

namespace ns3::sew
{

namespace
{
RunObserver* (*g_findObserver)() = nullptr;
} // namespace

void
RunObserver::SetFinder(RunObserver* (*find)())
{
    g_findObserver = find;
}

RunObserver*
RunObserver::Find()
{
    return g_findObserver != nullptr ? g_findObserver() : nullptr;
}

void
RefuseUnused(const Options::Texts& settings)
{
    if (settings.empty())
    {
        return;
    }
    if (RunObserver::Find() == nullptr)
    {
        Fail(settings.begin()->second);
    }
    RunObserver::Find()->Unused(settings);
}

void
AnnounceStart()
{
    if (RunObserver* observer = RunObserver::Find())
    {
        observer->Starting();
    }
}

} // namespace ns3::sew
