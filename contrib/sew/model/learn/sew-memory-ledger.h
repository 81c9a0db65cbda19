// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-error.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>

namespace ns3::sew
{

/// Counts a learner's memory against its budget. Learners plan first, so a refusal here is a last
/// resort.
class MemoryLedger
{
  public:
    /// Bytes that count for as long as it lives.
    class Claim
    {
      public:
        /// Of no bytes.
        Claim() = default;

        /// It is an Error if the bytes would pass the budget.
        Claim(MemoryLedger& ledger, uint64_t bytes)
            : m_ledger(&ledger),
              m_bytes(bytes)
        {
            if (bytes > ledger.m_budget - ledger.m_used)
            {
                Fail(ledger.m_setting,
                     " is too small: the job needs at least ",
                     ledger.m_used + bytes,
                     "B");
            }
            ledger.m_used += bytes;
            ledger.m_peak = std::max(ledger.m_peak, ledger.m_used);
        }

        /// Takes the other's bytes.
        Claim(Claim&& other) noexcept
        {
            *this = std::move(other);
        }

        /// Swaps the bytes, so the old ones count until the other goes.
        Claim& operator=(Claim&& other) noexcept
        {
            std::swap(m_ledger, other.m_ledger);
            std::swap(m_bytes, other.m_bytes);
            return *this;
        }

        ~Claim()
        {
            if (m_ledger != nullptr)
            {
                m_ledger->m_used -= m_bytes;
            }
        }

      private:
        MemoryLedger* m_ledger = nullptr;
        uint64_t m_bytes = 0;
    };

    /// A refusal names the setting that gave the budget, which is in bytes.
    explicit MemoryLedger(uint64_t budget, std::string setting = "the memory budget")
        : m_budget(budget),
          m_setting(std::move(setting))
    {
    }

    /// The most bytes that were claimed at once.
    uint64_t GetPeak() const
    {
        return m_peak;
    }

  private:
    uint64_t m_budget;
    std::string m_setting;
    uint64_t m_used = 0;
    uint64_t m_peak = 0;
};

/// An array that counts against a ledger. It starts uninitialised, so unused pages cost nothing.
template <typename T>
class Storage
{
  public:
    /// Empty. Assigning one frees an array.
    Storage() = default;

    /// Of `count` items. It is an Error if they would pass the budget.
    Storage(MemoryLedger& ledger, size_t count)
        : m_claim(ledger, count * sizeof(T)),
          m_items(new T[count]),
          m_count(count)
    {
    }

    /// The first item, or null.
    T* Get() const
    {
        return m_items.get();
    }

    /// Without a check of the index.
    T& operator[](size_t index) const
    {
        return m_items[index];
    }

    /// In items, not bytes.
    size_t GetCount() const
    {
        return m_count;
    }

  private:
    MemoryLedger::Claim m_claim;
    std::unique_ptr<T[]> m_items; // NOLINT(modernize-avoid-c-arrays)
    size_t m_count = 0;
};

} // namespace ns3::sew
