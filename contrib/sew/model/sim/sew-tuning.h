// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/object-base.h"

#include <string>

namespace ns3::sew
{

/// Whether the user has changed the attribute's default.
bool HasUserDefault(const TypeId::AttributeInformation& attribute);

/// Gives one of ns-3's own attributes our tuned value, unless the user has set its default or this
/// version of ns-3 lacks it.
void Tune(ObjectBase& object, const std::string& attribute, const AttributeValue& value);

/// The same for a default, such as "ns3::NrRlcUm::MaxTxBufferSize", for objects beyond our reach.
void TuneDefault(const std::string& name, const AttributeValue& value);

} // namespace ns3::sew
