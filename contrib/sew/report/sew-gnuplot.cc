// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-gnuplot.h"

#include "sew-gnuplot-script.h"
#include "sweep/sew-process.h"

#include "ns3/sew-atomic-file.h"
#include "ns3/sew-error.h"

#include <algorithm>

namespace ns3::sew
{

namespace
{
/// What surrounds each figure's own commands. The colours are Okabe and Ito's, which colour-blind
/// readers can tell apart.
constexpr const char* FIGURE_SCRIPT = R"(
# To draw this figure again, run gnuplot on this file, in its folder.
do for [format in 'png pdf'] {
reset
if (format eq 'png') { set terminal pngcairo noenhanced font 'Sans,9' \
    fontscale 2.08 linewidth 2.2 pointscale 2 size ${widthDots},${heightDots} }
if (format eq 'pdf') { set terminal pdfcairo noenhanced font 'Sans,9' \
    fontscale 0.75 linewidth 0.8 pointscale 0.72 size ${width}in,${height}in }
set output ${stem}.format
data = ${data}

set encoding utf8
set datafile separator ','
set datafile columnheaders
set linetype 1 lc rgb '#0072b2' lw 1.5 pt 7
set linetype 2 lc rgb '#d55e00' lw 1.5 pt 5
set linetype 3 lc rgb '#009e73' lw 1.5 pt 9
set linetype 4 lc rgb '#cc79a7' lw 1.5 pt 13
set linetype 5 lc rgb '#e69f00' lw 1.5 pt 11
set linetype 6 lc rgb '#56b4e9' lw 1.5 pt 6
set linetype 7 lc rgb '#000000' lw 1.5 pt 4
set linetype 8 lc rgb '#777777' lw 1.5 pt 8
set linetype cycle 8
set pointintervalbox 0.001
set border 3 lw 0.8
set tics nomirror out scale 0.6
set grid lc rgb '#dddddd' lt 1 lw 0.5
set key noautotitle samplen 2 Left reverse

${commands}
unset output
}
)";

std::string
ScriptOf(const Figure& figure)
{
    constexpr int DOTS_PER_INCH = 200;
    return FillScript(FIGURE_SCRIPT,
                      {{"widthDots", figure.width * DOTS_PER_INCH},
                       {"heightDots", figure.height * DOTS_PER_INCH},
                       {"width", figure.width},
                       {"height", figure.height},
                       {"stem", GnuplotText("./" + figure.name + ".")},
                       {"data", GnuplotText("./" + figure.name + ".csv")},
                       {"commands", figure.commands}});
}
} // namespace

std::vector<std::string>
ListFigureFiles(const std::vector<std::string>& figures)
{
    std::vector<std::string> names;
    for (const std::string& figure : figures)
    {
        names.insert(names.end(),
                     {figure + ".csv", figure + ".gp", figure + ".png", figure + ".pdf"});
    }
    return names;
}

void
DrawFigure(const Figure& figure, const std::filesystem::path& folder)
{
    const std::string script = figure.name + ".gp";
    WriteFile(folder / (figure.name + ".csv"), figure.table.ToCsv());
    WriteFile(folder / script, ScriptOf(figure));
    const Ending ending = RunProgram({"gnuplot", "--default-settings", "./" + script}, folder);
    if (!ending.failure.empty())
    {
        Fail("gnuplot could not draw ", figure.name, ": ", ending.GetCause());
    }
    // gnuplot does not notice a full disk.
    for (const auto& [extension, trailer] : {std::pair(".png", "IEND"), std::pair(".pdf", "%%EOF")})
    {
        const std::string bytes = ReadFile(folder / (figure.name + extension));
        if (bytes.find(trailer, bytes.size() - std::min<size_t>(bytes.size(), 8)) ==
            std::string::npos)
        {
            Fail("gnuplot could not write all of ", figure.name, extension, "; is the disk full?");
        }
    }
}

} // namespace ns3::sew
