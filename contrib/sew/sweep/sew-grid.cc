// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-grid.h"

#include "ns3/sew-error.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

namespace ns3::sew
{

size_t
Grid::CountPoints() const
{
    size_t points = 1;
    for (const Axis& axis : axes)
    {
        points = std::min<size_t>(points * axis.values.size(), MAX_RUNS + 1);
    }
    if (points * runs > MAX_RUNS)
    {
        Fail("the sweep has more than the limit of ", MAX_RUNS, " runs");
    }
    return points;
}

std::vector<size_t>
Grid::Locate(size_t point) const
{
    std::vector<size_t> indices(axes.size());
    for (size_t axis = axes.size(); axis-- > 0; point /= axes[axis].values.size())
    {
        indices[axis] = point % axes[axis].values.size();
    }
    return indices;
}

size_t
Grid::GetPoint(const std::vector<size_t>& indices) const
{
    size_t point = 0;
    for (size_t axis = 0; axis < axes.size(); ++axis)
    {
        point = point * axes[axis].values.size() + indices[axis];
    }
    return point;
}

std::vector<std::string>
Grid::GetArguments(size_t point) const
{
    std::vector<std::string> words = common;
    const auto indices = Locate(point);
    for (size_t i = 0; i < axes.size(); ++i)
    {
        const Axis& axis = axes[i];
        if (axis.arguments.empty())
        {
            words.push_back("--" + axis.name + '=' + axis.values[indices[i]]);
        }
        else
        {
            words.insert(words.end(),
                         axis.arguments[indices[i]].begin(),
                         axis.arguments[indices[i]].end());
        }
    }
    return words;
}

std::string
Grid::GetKey(size_t point) const
{
    auto words = GetArguments(point);
    if (std::none_of(words.begin(), words.end(), [](const std::string& word) {
            return NameOfArgument(word).empty();
        }))
    {
        std::stable_sort(words.begin(),
                         words.end(),
                         [](const std::string& a, const std::string& b) {
                             return NameOfArgument(a) < NameOfArgument(b);
                         });
    }
    return ToCommandLine(words);
}

std::string
NameOfArgument(const std::string& argument)
{
    return argument.rfind("--", 0) == 0 ? argument.substr(2, argument.find('=') - 2) : "";
}

std::string
ValueOfArgument(const std::string& argument)
{
    return argument.substr(argument.find('=') + 1);
}

std::string
ToCommandLine(const std::vector<std::string>& words)
{
    const auto plain = [](char c) {
        return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
               std::string_view("-=:._/,%+").find(c) != std::string_view::npos;
    };
    std::string line;
    for (const std::string& word : words)
    {
        line += line.empty() ? "" : " ";
        line += !word.empty() && std::all_of(word.begin(), word.end(), plain)
                    ? word
                    : '\'' + boost::replace_all_copy(word, "'", "'\\''") + '\'';
    }
    return line;
}

} // namespace ns3::sew
