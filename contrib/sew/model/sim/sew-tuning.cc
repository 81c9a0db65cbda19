// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-tuning.h"

#include "ns3/abort.h"

namespace ns3::sew
{

bool
IsOursToTune(TypeId type, const std::string& attribute)
{
    // LookupAttributeByName would warn of a deprecated attribute, and abort on an obsolete one.
    for (; type.HasParent(); type = type.GetParent())
    {
        for (size_t i = 0; i < type.GetAttributeN(); ++i)
        {
            if (const auto found = type.GetAttribute(i); found.name == attribute)
            {
                return found.supportLevel == TypeId::SupportLevel::SUPPORTED &&
                       !HasUserDefault(found);
            }
        }
    }
    return false;
}

bool
HasUserDefault(const TypeId::AttributeInformation& attribute)
{
    return attribute.initialValue != attribute.originalInitialValue;
}

Ptr<const AttributeValue>
FindDefault(const std::string& name)
{
    const size_t cut = name.rfind("::");
    TypeId::AttributeInformation attribute;
    NS_ABORT_UNLESS(TypeId::LookupByName(name.substr(0, cut))
                        .LookupAttributeByName(name.substr(cut + 2), &attribute));
    return attribute.initialValue;
}

void
Tune(ObjectBase& object, const std::string& attribute, const AttributeValue& value)
{
    if (IsOursToTune(object.GetInstanceTypeId(), attribute))
    {
        object.SetAttribute(attribute, value);
    }
}

} // namespace ns3::sew
