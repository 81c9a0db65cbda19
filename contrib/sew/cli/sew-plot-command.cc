// SPDX-License-Identifier: GPL-2.0-or-later

#include "report/sew-run-page.h"
#include "report/sew-sweep-page.h"
#include "sew-commands.h"

#include "ns3/sew-error.h"
#include "ns3/sew-training-options.h"

#include <iostream>

namespace ns3::sew
{

int
PlotCommand(const Arguments& arguments)
{
    Options options(PlotChoice::GetOptions());
    const std::filesystem::path folder = ParseCommand("sew plot DIR", 1, options, arguments)[0];
    SweepStore store(folder);
    std::filesystem::path page;
    if (const auto results = SweepResults::FindFinished(store))
    {
        page = WriteSweepPage(*results,
                              store.GetFinished().at("command"),
                              PlotChoice::Read(options),
                              folder,
                              CountCores());
    }
    else if (store.IsOnDisk())
    {
        Fail("the sweep in ", folder.string(), " has not finished; give its command again");
    }
    else
    {
        options.RefuseUnused();
        page = WriteRunPage(folder);
    }
    std::cout << "Figures: " << page.string() << '\n';
    return 0;
}

} // namespace ns3::sew
