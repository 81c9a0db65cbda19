// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-measure-store.h"

#include "ns3/sew-error.h"

#include <filesystem>
#include <sqlite3.h>

namespace ns3::sew
{

MeasureStore::MeasureStore(std::string path)
    : m_path(std::move(path)),
      m_database(nullptr, sqlite3_close)
{
    constexpr int64_t OUR_MARK = 0x7365776d; // "sewm"
    std::error_code absent;
    const bool fresh = std::filesystem::file_size(m_path, absent) == 0 || absent;
    sqlite3* database = nullptr;
    const int status = sqlite3_open(std::filesystem::absolute(m_path).c_str(), &database);
    m_database.reset(database);
    Check(status);
    Execute("PRAGMA locking_mode = EXCLUSIVE");
    Execute("BEGIN EXCLUSIVE");
    if (Execute("PRAGMA application_id") != OUR_MARK && !fresh)
    {
        Check(SQLITE_NOTADB);
    }
    Execute(Concat("PRAGMA application_id = ", OUR_MARK));
    Execute("CREATE TABLE IF NOT EXISTS results(key INTEGER PRIMARY KEY, cbor BLOB)");
    Execute("COMMIT");
}

std::optional<MeasureStore::Bytes>
MeasureStore::Find(size_t key)
{
    const std::lock_guard lock(m_mutex);
    const Statement select = Prepare("SELECT cbor FROM results WHERE key = ?");
    sqlite3_bind_int64(select.get(), 1, static_cast<int64_t>(key));
    if (Check(sqlite3_step(select.get())) != SQLITE_ROW)
    {
        return std::nullopt;
    }
    const auto* bytes = static_cast<const uint8_t*>(sqlite3_column_blob(select.get(), 0));
    return Bytes(bytes, bytes + sqlite3_column_bytes(select.get(), 0));
}

void
MeasureStore::Add(const std::vector<std::pair<size_t, Bytes>>& entries)
{
    const std::lock_guard lock(m_mutex);
    Execute("SAVEPOINT picture");
    for (const auto& [key, bytes] : entries)
    {
        const Statement insert = Prepare("REPLACE INTO results VALUES(?, ?)");
        sqlite3_bind_int64(insert.get(), 1, static_cast<int64_t>(key));
        sqlite3_bind_blob64(insert.get(), 2, bytes.data(), bytes.size(), SQLITE_STATIC);
        Check(sqlite3_step(insert.get()));
    }
    Execute("RELEASE picture");
}

MeasureStore::Statement
MeasureStore::Prepare(const std::string& sql)
{
    sqlite3_stmt* statement = nullptr;
    Check(sqlite3_prepare_v2(m_database.get(), sql.c_str(), -1, &statement, nullptr));
    return {statement, sqlite3_finalize};
}

/// Returns the first number of the answer, if there is one.
int64_t
MeasureStore::Execute(const std::string& sql)
{
    const Statement statement = Prepare(sql);
    return Check(sqlite3_step(statement.get())) == SQLITE_ROW
               ? sqlite3_column_int64(statement.get(), 0)
               : 0;
}

int
MeasureStore::Check(int status) const
{
    if (status == SQLITE_BUSY)
    {
        Fail("another measurement is using ", m_path);
    }
    if (status == SQLITE_NOTADB || status == SQLITE_CORRUPT)
    {
        Fail(m_path, " is damaged, or sew did not write it; move it away, or choose another --out");
    }
    if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE)
    {
        Fail("cannot use ", m_path, ": ", sqlite3_errstr(status));
    }
    return status;
}

} // namespace ns3::sew
