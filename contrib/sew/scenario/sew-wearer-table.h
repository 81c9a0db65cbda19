// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-line-reader.h"
#include "ns3/sew-options.h"

namespace ns3::sew
{

/// The file of --wearers: a row for each wearer, and a column for each option in which they differ.
struct WearerTable
{
    /// The part of a scenario that an option describes.
    enum Scope
    {
        WEARER,
        TRAINING,
        WIFI, ///< what drives the hop
        CELL,
        SERVER,
        SCOPE_COUNT,
    };

    struct Row
    {
        std::string place;                               ///< the file and line
        std::array<Options::Texts, SCOPE_COUNT> options; ///< the cells that are not blank
        std::array<std::string, SCOPE_COUNT>
            groups;       ///< the names of its server and of hops that it shares
        double start = 0; ///< s
        double stop = INFINITY;
    };

    /// `specs` are the options of a run. `users` is the number of rows, if that is known.
    static WearerTable Read(const std::string& path,
                            const std::vector<OptionSpec>& specs,
                            std::optional<uint64_t> users);

    std::vector<Row> rows;
    FileStamp file;
};

} // namespace ns3::sew
