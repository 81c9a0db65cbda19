// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <algorithm>
#include <boost/circular_buffer.hpp>

namespace ns3::sew
{

/// A queue that stays in the few bytes that it needs. A deque wanders through memory, which a crowd
/// pays for in cache misses.
template <typename Item>
class Ring : public boost::circular_buffer<Item>
{
  public:
    /// Adds an item at the back. If it has to grow, references to the others become invalid.
    void Push(const Item& item)
    {
        if (this->full())
        {
            this->set_capacity(std::max<size_t>(1, 2 * this->capacity()));
        }
        this->push_back(item);
    }
};

} // namespace ns3::sew
