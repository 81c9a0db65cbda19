// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-labels.h"

#include "ns3/sew-error.h"
#include "ns3/sew-line-reader.h"
#include "ns3/sew-quantity.h"

#include <algorithm>
#include <set>

namespace ns3::sew
{

namespace
{
/// From a centre and a size, or around the corners of an outline.
cv::Rect2d
ToLabelBox(const std::vector<double>& shares)
{
    if (shares.size() == 4)
    {
        return {shares[0] - shares[2] / 2, shares[1] - shares[3] / 2, shares[2], shares[3]};
    }
    cv::Point2d least(1, 1);
    cv::Point2d most;
    for (size_t i = 0; i < shares.size(); i += 2)
    {
        least = {std::min(least.x, shares[i]), std::min(least.y, shares[i + 1])};
        most = {std::max(most.x, shares[i]), std::max(most.y, shares[i + 1])};
    }
    return {least, most};
}

Detection
ParseLabel(const std::vector<std::string>& words, const NetworkOutput& output)
{
    if (output.IsDetector() ? words.size() < 5 || words.size() % 2 == 0 : words.size() != 1)
    {
        Fail(output.IsDetector() ? "a detector's label is a class, a centre and a size"
                                 : "a classifier's label is one class",
             ", but this line has ",
             words.size(),
             words.size() == 1 ? " field" : " fields");
    }
    const auto category = static_cast<uint16_t>(
        ParseCount(words[0], 0, output.GetClasses() - 1, "the class, of those that the model has"));
    std::vector<double> shares;
    for (size_t i = 1; i < words.size(); ++i)
    {
        shares.push_back(ToNumber(words[i]).value_or(NAN));
        if (!(shares.back() >= -0.01 && shares.back() <= 1.01))
        {
            Fail(Quote(words[i]), " is not a share of the image's side, from 0 to 1");
        }
    }
    return {category, 1, shares.empty() ? cv::Rect2d() : ToLabelBox(shares)};
}
} // namespace

std::filesystem::path
GetLabelPath(const std::filesystem::path& folder, const std::filesystem::path& picture)
{
    return folder / picture.filename().replace_extension(".txt");
}

size_t
CountUnlabelled(const std::filesystem::path& folder,
                const std::vector<std::filesystem::path>& pictures,
                const NetworkOutput& output)
{
    if (std::error_code ignored; !is_directory(folder, ignored))
    {
        Fail("--labels: ", folder.string(), " is no folder");
    }
    std::set<std::string> names;
    std::vector<std::string> missing;
    for (const std::filesystem::path& picture : pictures)
    {
        const auto path = GetLabelPath(folder, picture);
        if (!names.insert(path.filename()).second)
        {
            Fail("--labels: two images would share ", path.string());
        }
        if (!exists(path))
        {
            missing.push_back(path);
        }
    }
    if (missing.size() > (output.IsDetector() ? pictures.size() / 10 : 0))
    {
        Fail("--labels do not match: ",
             missing.size(),
             " of ",
             pictures.size(),
             " images have no file such as ",
             missing[0],
             output.IsDetector() ? "; give an image without objects an empty one" : "");
    }
    return missing.size();
}

std::vector<Detection>
ReadLabels(const std::filesystem::path& path, const NetworkOutput& output)
{
    std::vector<Detection> labels;
    if (exists(path) && file_size(path) > 0)
    {
        LineReader lines(path);
        for (std::string_view line; lines.Next(line);)
        {
            std::istringstream text{std::string(line)};
            const std::vector<std::string> words{std::istream_iterator<std::string>(text), {}};
            try
            {
                if (!words.empty())
                {
                    labels.push_back(ParseLabel(words, output));
                }
            }
            catch (const Error& error)
            {
                Fail(path.string(), ", line ", lines.GetLineNumber(), ": ", error.what());
            }
        }
    }
    if (!output.IsDetector() && labels.size() != 1)
    {
        Fail(path.string(), " must hold one class, and has ", labels.size());
    }
    return labels;
}

} // namespace ns3::sew
