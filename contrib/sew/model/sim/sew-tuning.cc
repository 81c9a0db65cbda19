// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-tuning.h"

#include "ns3/config.h"

namespace ns3::sew
{

namespace
{
bool
IsOursToTune(TypeId type, const std::string& name)
{
    // LookupAttributeByName would warn of a deprecated attribute, and abort on an obsolete one.
    for (; type.HasParent(); type = type.GetParent())
    {
        for (size_t i = 0; i < type.GetAttributeN(); ++i)
        {
            if (const auto attribute = type.GetAttribute(i); attribute.name == name)
            {
                return attribute.supportLevel == TypeId::SupportLevel::SUPPORTED &&
                       !HasUserDefault(attribute);
            }
        }
    }
    return false;
}
} // namespace

bool
HasUserDefault(const TypeId::AttributeInformation& attribute)
{
    return attribute.initialValue != attribute.originalInitialValue;
}

void
Tune(ObjectBase& object, const std::string& attribute, const AttributeValue& value)
{
    if (IsOursToTune(object.GetInstanceTypeId(), attribute))
    {
        object.SetAttribute(attribute, value);
    }
}

void
TuneDefault(const std::string& name, const AttributeValue& value)
{
    const size_t colons = name.rfind("::");
    if (IsOursToTune(TypeId::LookupByName(name.substr(0, colons)), name.substr(colons + 2)))
    {
        Config::SetDefault(name, value);
    }
}

} // namespace ns3::sew
