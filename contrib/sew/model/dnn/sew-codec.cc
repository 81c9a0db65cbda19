// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-codec.h"

#include "ns3/sew-error.h"
#include "ns3/sew-quantity.h"

#include <algorithm>
#include <boost/algorithm/string.hpp>

namespace ns3::sew
{

std::string
Codec::GetName() const
{
    return kind == NONE ? "none" : Concat(kind == JPEG ? "jpeg:" : "int:", level);
}

Codec
Codec::Parse(const std::string& name, const std::string& setting)
{
    if (boost::starts_with(name, "jpeg:"))
    {
        return {JPEG, static_cast<int>(ParseCount(name.substr(5), 1, 100, setting + "=jpeg:N"))};
    }
    if (boost::starts_with(name, "int:"))
    {
        return {INTEGER, static_cast<int>(ParseCount(name.substr(4), 1, 8, setting + "=int:N"))};
    }
    if (name != "none")
    {
        Fail(setting, ": ", Quote(name), " is not none, jpeg:QUALITY or int:BITS");
    }
    return {};
}

std::vector<Codec>
Codec::ParseList(const std::string& list, const std::string& setting)
{
    std::vector<Codec> codecs;
    for (const std::string& name : SplitChoices(list, setting))
    {
        codecs.push_back(Parse(name, setting));
    }
    return codecs;
}

std::pair<uint64_t, uint64_t>
ParseImageSize(const std::string& text, const std::string& setting)
{
    const auto sides = SplitList(text, 'x');
    if (sides.empty() || sides.size() > 2)
    {
        Fail(setting, " is one side, or HEIGHTxWIDTH");
    }
    return {ParseCount(sides.front(), 32, 16'384, setting),
            ParseCount(sides.back(), 32, 16'384, setting)};
}

std::vector<std::string>
SplitChoices(const std::string& list, const std::string& setting)
{
    std::vector<std::string> items;
    boost::split(items, list, boost::is_any_of(",+"));
    for (auto item = items.begin(); item != items.end(); ++item)
    {
        boost::trim(*item);
        if (std::find(items.begin(), item, *item) != item)
        {
            Fail(setting, " has ", Quote(*item), " twice");
        }
    }
    return items;
}

} // namespace ns3::sew
