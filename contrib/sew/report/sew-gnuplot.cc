// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-gnuplot.h"

#include "sweep/sew-process.h"

#include "ns3/sew-atomic-file.h"
#include "ns3/sew-error.h"

#include <algorithm>
#include <cstring>

namespace ns3::sew
{

namespace
{
// Okabe and Ito's colours, which colour-blind readers can tell apart.
constexpr const char* STYLE = R"(set encoding utf8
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
)";

std::string
ScriptOf(const Figure& figure)
{
    constexpr int DOTS_PER_INCH = 200;
    return Concat("# To draw this figure again, run gnuplot on this file, in its folder.\n",
                  "do for [format in 'png pdf'] {\nreset\n",
                  "if (format eq 'png') { set terminal pngcairo noenhanced font 'Sans,9' "
                  "fontscale 2.08 linewidth 2.2 pointscale 2 size ",
                  figure.width * DOTS_PER_INCH,
                  ',',
                  figure.height * DOTS_PER_INCH,
                  " }\n",
                  "if (format eq 'pdf') { set terminal pdfcairo noenhanced font 'Sans,9' "
                  "fontscale 0.75 linewidth 0.8 pointscale 0.72 size ",
                  figure.width,
                  "in,",
                  figure.height,
                  "in }\n",
                  "set output ",
                  GnuplotText("./" + figure.name + "."),
                  ".format\ndata = ",
                  GnuplotText("./" + figure.name + ".csv"),
                  "\n",
                  STYLE,
                  figure.commands,
                  "unset output\n}\n");
}
} // namespace

std::string
GnuplotText(const std::string& text)
{
    // Octal escapes hide quotes, backquotes, braces and @ from the parser and from the shell.
    // gnuplot would take a digit that follows for part of the escape, so that is escaped too.
    std::string quoted = "\"";
    bool escaped = false;
    for (const unsigned char c : text)
    {
        escaped = (c >= ' ' && std::strchr("\"'`@{}#;\\", c) != nullptr) ||
                  (escaped && std::isdigit(c) != 0);
        if (c < ' ')
        {
            quoted += ' ';
        }
        else if (escaped)
        {
            quoted += Concat('\\', c / 64, c / 8 % 8, c % 8);
        }
        else
        {
            quoted += static_cast<char>(c);
        }
    }
    return quoted + '"';
}

std::string
MarkSynthetic(bool wifi, bool cell)
{
    return !wifi && !cell
               ? ""
               : Concat(
                     "set label 99 'synthetic ",
                     !cell   ? "Wi-Fi trace"
                     : !wifi ? "5G trace"
                             : "traces",
                     "' at screen 0.995, character 0.55 right textcolor rgb '#666666' font ',8'\n");
}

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
