// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-table.h"

#include <filesystem>

namespace ns3::sew
{

/// One figure: its data, and the gnuplot commands that draw it from the file `data`.
struct Figure
{
    std::string name; ///< of its files
    std::string caption;
    Table table;
    std::string commands;
    double width = 6.5; ///< inches
    double height = 2.8;
};

/// The names of the files of the figures that have these names.
std::vector<std::string> ListFigureFiles(const std::vector<std::string>& figures);

/// Writes NAME.csv and NAME.gp into the folder, and runs the script to make NAME.png and NAME.pdf.
void DrawFigure(const Figure& figure, const std::filesystem::path& folder);

} // namespace ns3::sew
