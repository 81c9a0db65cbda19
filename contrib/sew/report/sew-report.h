// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-gnuplot.h"

#include "ns3/sew-output-folder.h"

namespace ns3::sew
{

/// A folder of tables and figures with one self-contained page, report.html.
class Report
{
  public:
    static constexpr const char* PAGE_NAME = "report.html";

    /// An Error here tells of a bad folder before any work is done. The folder lists the files
    /// under `kind`.
    Report(std::string title, const std::filesystem::path& folder, std::string kind);

    /// To claim files before the work, and to note inputs.
    OutputFolder& GetFolder()
    {
        return m_folder;
    }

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
    std::filesystem::path m_page;
    std::string m_kind;
    OutputFolder m_folder;
    OutputFolder::Names m_tables;
    std::vector<Figure> m_figures;
    std::vector<std::string> m_html{""}; ///< what stands before, between and after the figures
};

} // namespace ns3::sew
