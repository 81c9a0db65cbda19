// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/attribute.h"
#include "ns3/ptr.h"
#include "ns3/type-id.h"

#include <string>

namespace ns3::sew
{

/// Reads an attribute's value strictly: with its unit, in range, and without an abort.
/// `setting` names the text's place in the Error.
Ptr<AttributeValue> ParseAttribute(const Ptr<const AttributeChecker>& checker,
                                   const std::string& text,
                                   const std::string& setting);

/// An attribute's value as text, with all its digits.
std::string DescribeAttribute(const Ptr<const AttributeChecker>& checker,
                              const AttributeValue& value);

} // namespace ns3::sew
