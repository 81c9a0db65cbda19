// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/object-base.h"

#include <string>

namespace ns3::sew
{

/// Whether the user has changed the attribute's default.
bool HasUserDefault(const TypeId::AttributeInformation& attribute);

/// The present default of an attribute with this full name, which must exist.
Ptr<const AttributeValue> FindDefault(const std::string& name);

/// The same as what a `Value` holds.
template <typename Value>
auto
GetDefault(const std::string& name)
{
    return DynamicCast<const Value>(FindDefault(name))->Get();
}

/// Gives one of ns-3's own attributes our tuned value, unless the user has set its default or this
/// version of ns-3 lacks it.
void Tune(ObjectBase& object, const std::string& attribute, const AttributeValue& value);

/// Whether Tune would set this attribute, for objects that a helper of ns-3 makes.
bool IsOursToTune(TypeId type, const std::string& attribute);

} // namespace ns3::sew
