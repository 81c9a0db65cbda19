// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-report.h"

#include "sweep/sew-job-loop.h"

#include "ns3/sew-atomic-file.h"
#include "ns3/sew-error.h"

#include <algorithm>
#include <boost/beast/core/detail/base64.hpp>

namespace ns3::sew
{

namespace
{
constexpr const char* PAGE_STYLE = R"(<style>
body { font: 16px/1.5 sans-serif; max-width: 62em; margin: 2em auto; padding: 0 1em; color: #222 }
img { max-width: 100% }
p { overflow-wrap: anywhere }
figure { margin: 2em 0; overflow-x: auto }
figcaption { color: #555; font-size: 0.92em }
table { border-collapse: collapse; font-size: 0.88em; margin-top: 0.5em }
th, td { padding: 0.25em 0.7em; border-bottom: 1px solid #ddd; text-align: right }
th:first-child, td:first-child { text-align: left }
</style>
)";

std::string
Base64(const std::string& bytes)
{
    namespace base64 = boost::beast::detail::base64;
    std::string text(base64::encoded_size(bytes.size()), '\0');
    base64::encode(text.data(), bytes.data(), bytes.size());
    return text;
}
} // namespace

Report::Report(std::string title, const std::filesystem::path& folder, std::string kind)
    : m_title(std::move(title)),
      m_page(folder / PAGE_NAME),
      m_kind(std::move(kind)),
      m_folder(folder)
{
    m_folder.Claim({PAGE_NAME});
    m_folder.Stage();
}

void
Report::AddHeading(const std::string& text)
{
    m_html.back() += "<h2>" + EscapeHtml(text) + "</h2>\n";
}

void
Report::AddParagraph(const std::string& text)
{
    m_html.back() += "<p>" + EscapeHtml(text) + "</p>\n";
}

void
Report::AddTable(const std::string& name, const std::string& caption, const Table& table)
{
    WriteFile(m_folder.Stage() / m_tables.emplace_back(name + ".csv"), table.ToCsv());
    ShowTable(Concat(caption, " (", name, ".csv)"), table);
}

void
Report::ShowTable(const std::string& caption, const Table& table)
{
    m_html.back() += Concat("<figure><figcaption>",
                            EscapeHtml(caption),
                            "</figcaption>\n",
                            table.ToHtml(),
                            "</figure>\n");
}

void
Report::AddFigure(Figure figure)
{
    m_figures.push_back(std::move(figure));
    m_html.emplace_back();
}

std::filesystem::path
Report::Commit(size_t workers)
{
    OutputFolder::Names names;
    for (const Figure& figure : m_figures)
    {
        if (std::count(names.begin(), names.end(), figure.name) == 0)
        {
            names.push_back(figure.name);
        }
    }
    names = ListFigureFiles(names);
    names.insert(names.end(), m_tables.begin(), m_tables.end());
    names.emplace_back(PAGE_NAME); // last, so that a folder with a page has all its files
    m_folder.Claim(names);
    const std::filesystem::path staging = m_folder.Stage();
    RunJobs({"drawing", m_figures.size(), workers},
            [&](size_t i) { return ChildTask{[&, i] { DrawFigure(m_figures[i], staging); }}; });
    std::string page = Concat("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                              "<meta name=\"generator\" content=\"sew\">\n<title>",
                              EscapeHtml(m_title),
                              "</title>\n",
                              PAGE_STYLE,
                              "<h1>",
                              EscapeHtml(m_title),
                              "</h1>\n",
                              m_html[0]);
    for (size_t i = 0; i < m_figures.size(); ++i)
    {
        const Figure& figure = m_figures[i];
        page += Concat("<figure><img alt=\"",
                       figure.name,
                       "\" src=\"data:image/png;base64,",
                       Base64(ReadFile(staging / (figure.name + ".png"))),
                       "\">\n<figcaption>",
                       EscapeHtml(figure.caption),
                       " (",
                       figure.name,
                       ".pdf)</figcaption></figure>\n",
                       m_html[i + 1]);
    }
    WriteFile(staging / PAGE_NAME, page);
    m_folder.Commit(names, m_kind);
    return m_page;
}

} // namespace ns3::sew
