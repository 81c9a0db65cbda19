// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-work.h"

#include <map>
#include <vector>

namespace ns3::sew
{

/**
 * Counts the swapping that a program's accesses would cause in a small memory: 4 KiB pages, the
 * least recently used one evicted, and written out first if it has changed.
 */
class PageCache
{
  public:
    static constexpr uint64_t PAGE_BYTES = 4096;

    /// `bytes` is the size of the small memory.
    explicit PageCache(uint64_t bytes);

    /// An access to a part of the array that starts at `array`.
    void Touch(const void* array, uint64_t offset, uint64_t bytes, bool write, Work& work);

  private:
    struct Page
    {
        uint32_t older = 0; ///< page 0 closes the ring of resident pages
        uint32_t newer = 0;
        bool resident = false;
        bool dirty = false;
        bool stored = false; ///< it has a copy on the swap device
    };

    void Use(uint32_t id, bool write, Work& work);
    void Unlink(uint32_t id);

    uint64_t m_free;
    std::vector<Page> m_pages{1};
    std::map<const void*, std::vector<uint32_t>> m_arrays; ///< the ids of each one's pages
    uint32_t m_lastRead = 0;
};

} // namespace ns3::sew
