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

/// Text as a gnuplot string in which nothing is markup or a command.
std::string GnuplotText(const std::string& text);

/// The command that says on a figure that its numbers are the oracle's.
constexpr const char* ORACLE_MARK =
    "set label 98 'oracle: a bound on cost' at screen 0.005, character 0.55 font ',8'\n";

/// The command that says on a figure which of its traces are synthetic.
std::string MarkSynthetic(bool wifi, bool cell);

/// The names of the files of the figures that have these names.
std::vector<std::string> ListFigureFiles(const std::vector<std::string>& figures);

/// Writes NAME.csv and NAME.gp into the folder, and runs the script to make NAME.png and NAME.pdf.
void DrawFigure(const Figure& figure, const std::filesystem::path& folder);

} // namespace ns3::sew
