// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace ns3::sew
{

/// Finished work on disk, under hashes of all that it depends on. Threads may share it.
class MeasureStore
{
  public:
    using Bytes = std::vector<uint8_t>;

    /// Makes the file if there is none. It is an Error if that is no such store, or is in use.
    explicit MeasureStore(std::string path);

    std::optional<Bytes> Find(size_t key);

    /// Keeps all of these or, if it is killed, none.
    void Add(const std::vector<std::pair<size_t, Bytes>>& entries);

  private:
    using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

    Statement Prepare(const std::string& sql);
    int64_t Execute(const std::string& sql);
    int Check(int status) const;

    std::string m_path;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_database;
    std::mutex m_mutex;
};

} // namespace ns3::sew
