// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-page-cache.h"

#include <algorithm>

namespace ns3::sew
{

PageCache::PageCache(uint64_t bytes)
    : m_free(std::max<uint64_t>(1, bytes / PAGE_BYTES))
{
}

void
PageCache::Touch(const void* array, uint64_t offset, uint64_t bytes, bool write, Work& work)
{
    std::vector<uint32_t>& ids = m_arrays[array];
    const uint64_t end = (offset + bytes + PAGE_BYTES - 1) / PAGE_BYTES;
    while (ids.size() < end)
    {
        ids.push_back(m_pages.size());
        m_pages.emplace_back();
    }
    for (uint64_t page = offset / PAGE_BYTES; page < end; ++page)
    {
        Use(ids[page], write, work);
    }
}

void
PageCache::Use(uint32_t id, bool write, Work& work)
{
    Page& page = m_pages[id];
    if (page.resident)
    {
        Unlink(id);
    }
    else
    {
        if (m_free > 0)
        {
            --m_free;
        }
        else
        {
            Page& victim = m_pages[m_pages[0].newer];
            Unlink(m_pages[0].newer);
            work.bytesWritten += victim.dirty ? PAGE_BYTES : 0;
            victim = {0, 0, false, false, victim.stored || victim.dirty};
        }
        if (page.stored)
        {
            work.bytesRead += PAGE_BYTES;
            work.seeks += id == m_lastRead + 1 ? 0 : 1;
            m_lastRead = id;
        }
    }
    page = {m_pages[0].older, 0, true, page.dirty || write, page.stored};
    m_pages[page.older].newer = id;
    m_pages[0].older = id;
}

void
PageCache::Unlink(uint32_t id)
{
    m_pages[m_pages[id].older].newer = m_pages[id].newer;
    m_pages[m_pages[id].newer].older = m_pages[id].older;
}

} // namespace ns3::sew
