// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <cstdint>

/**
 * How a tree is stored. Nodes come in preorder, and each starts with an int32:
 *
 * - From 0 up, a split: its feature, plus MISSING_RIGHT if missing values go right. The threshold
 *   (double) follows.
 * - Above SHARED_LEAF, a leaf of one class: -1 - the class.
 * - SHARED_LEAF - n, a leaf of n classes. Each follows as its class (uint8) and weight (uint32).
 *
 * Version 1 has neither MISSING_RIGHT nor shared leaves.
 */
namespace ns3::sew::treeformat
{

constexpr int VERSION = 2;
constexpr int32_t MISSING_RIGHT = 1 << 30;
constexpr int32_t SHARED_LEAF = -257;

} // namespace ns3::sew::treeformat
