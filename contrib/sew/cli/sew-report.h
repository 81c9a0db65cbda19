// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-gnuplot.h"
#include "sew-staging.h"

#include "ns3/sew-derived-files.h"

#include <optional>

namespace ns3::sew
{

/// A folder of tables and figures with one self-contained page, report.html.
class Report
{
  public:
    /// An Error here tells of a bad folder before any work is done.
    /// With a `kind`, its files are listed as DerivedFiles of the folder's results.
    Report(std::string title, std::filesystem::path folder, const std::string& kind = "");

    void AddHeading(const std::string& text);
    void AddParagraph(const std::string& text);
    /// A table for the page alone.
    void ShowTable(const std::string& caption, const Table& table);
    /// One that is also written as NAME.csv.
    void AddTable(const std::string& name, const std::string& caption, const Table& table);
    void AddFigure(Figure figure);

    /// Draws the figures, and only then moves all files into the folder. Returns the page's path.
    std::filesystem::path Commit(size_t workers);

  private:
    std::string m_title;
    std::optional<DerivedFiles> m_derived;
    Staging m_staging;
    std::vector<Figure> m_figures;
    std::vector<std::string> m_html{""}; ///< what stands before, between and after the figures
};

} // namespace ns3::sew
