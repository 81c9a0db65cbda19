// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-sweep-store.h"

#include "ns3/sew-error.h"

#include <cstring>
#include <sqlite3.h>
#include <unistd.h>

namespace ns3::sew
{

namespace
{

constexpr int STORE_VERSION = 1;

constexpr const char* STORE_SCHEMA = R"(BEGIN;
CREATE TABLE origins(id INTEGER PRIMARY KEY, cbor BLOB);
CREATE TABLE runs(arguments TEXT, rng_run INTEGER, origin INTEGER, numbers TEXT, failure TEXT,
                  errors TEXT, UNIQUE(arguments, rng_run, origin));
CREATE TABLE finished(id INTEGER PRIMARY KEY, cbor BLOB);
PRAGMA user_version = 1;
COMMIT)";

std::string_view
BytesOf(sqlite3_stmt* statement, int column)
{
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, column));
    return {bytes, static_cast<size_t>(sqlite3_column_bytes(statement, column))};
}

} // namespace

SweepStore::SweepStore(const std::filesystem::path& folder)
    : m_folder(folder),
      m_path(absolute(folder) / FILE_NAME),
      m_database(nullptr, sqlite3_close),
      m_insert(nullptr, sqlite3_finalize)
{
    std::error_code ignored;
    m_onDisk = std::filesystem::exists(m_path, ignored);
    Open();
}

void
SweepStore::CreateOnDisk()
{
    m_insert.reset(); // SQLite closes no database that has a statement
    m_database.reset();
    if (std::error_code error; !create_directories(m_folder, error) && error)
    {
        Fail("cannot make the folder ", m_folder.string(), ": ", error.message());
    }
    m_onDisk = true;
    Open();
}

void
SweepStore::Open()
{
    if (std::error_code ignored; std::filesystem::file_size(m_path, ignored) == 1)
    {
        Check(SQLITE_NOTADB); // SQLite would take one byte for an empty store
    }
    // SQLite would call either an I/O error.
    for (const std::filesystem::path& path : {m_folder, m_folder / FILE_NAME})
    {
        if (m_onDisk && access(path.c_str(), W_OK) != 0 && errno != ENOENT)
        {
            Fail("cannot write ",
                 path == m_folder ? "in " : "",
                 path.string(),
                 ": ",
                 std::strerror(errno));
        }
    }
    sqlite3* database = nullptr;
    const int status = sqlite3_open(m_onDisk ? m_path.c_str() : ":memory:", &database);
    m_database.reset(database);
    Check(status);
    // With an exclusive lock, the write-ahead log needs no shared memory, so it works on a
    // cluster's file system. A kill loses nothing that was committed; a power cut may lose the last
    // runs.
    Execute("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT");
    const auto ask = [this](const char* sql) {
        const Statement query = Prepare(sql);
        Step(query);
        return sqlite3_column_int(query.get(), 0);
    };
    const bool empty = ask("SELECT count(*) FROM sqlite_master") == 0;
    if (!empty &&
        ask("SELECT count(*) FROM sqlite_master WHERE name IN ('origins', 'runs', 'finished')") !=
            3)
    {
        Check(SQLITE_NOTADB);
    }
    if (const int version = ask("PRAGMA user_version"); !empty && version != STORE_VERSION)
    {
        Fail(m_path, " has format version ", version, ", and this release reads ", STORE_VERSION);
    }
    Execute("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
    if (empty)
    {
        Execute(STORE_SCHEMA);
    }
    m_insert = Prepare("REPLACE INTO runs VALUES (?, ?, ?, ?, ?, ?)");
    for (const Statement origins = Prepare("SELECT id, cbor FROM origins"); Step(origins);)
    {
        const int64_t id = sqlite3_column_int64(origins.get(), 0);
        m_originIds[m_origins[id] = nlohmann::json::from_cbor(BytesOf(origins.get(), 1))] = id;
    }
}

int64_t
SweepStore::FindOrigin(const nlohmann::json& origin)
{
    int64_t& id = m_originIds[origin];
    if (id == 0)
    {
        Put("INSERT INTO origins(cbor) VALUES (?)", origin);
        id = sqlite3_last_insert_rowid(m_database.get());
        m_origins[id] = origin;
    }
    return id;
}

void
SweepStore::Add(const Run& run)
{
    for (const auto& [place, text] : {std::pair(1, run.arguments),
                                      std::pair(4, run.numbers),
                                      std::pair(5, run.failure),
                                      std::pair(6, run.errors)})
    {
        Check(sqlite3_bind_text64(m_insert.get(),
                                  place,
                                  text.empty() ? "" : text.data(),
                                  text.size(),
                                  SQLITE_STATIC,
                                  SQLITE_UTF8));
    }
    Check(sqlite3_bind_int64(m_insert.get(), 2, static_cast<int64_t>(run.rngRun)));
    Check(sqlite3_bind_int64(m_insert.get(), 3, run.origin));
    Step(m_insert);
    Check(sqlite3_reset(m_insert.get()));
}

void
SweepStore::ForEachRun(const std::function<void(const Run&)>& visit)
{
    for (const Statement runs = Prepare("SELECT * FROM runs ORDER BY rowid"); Step(runs);)
    {
        sqlite3_stmt* row = runs.get();
        visit({BytesOf(row, 0),
               static_cast<uint64_t>(sqlite3_column_int64(row, 1)),
               sqlite3_column_int64(row, 2),
               BytesOf(row, 3),
               BytesOf(row, 4),
               BytesOf(row, 5)});
    }
}

nlohmann::json
SweepStore::GetFinished()
{
    const Statement query = Prepare("SELECT cbor FROM finished");
    return Step(query) ? nlohmann::json::from_cbor(BytesOf(query.get(), 0)) : nlohmann::json();
}

void
SweepStore::SetFinished(const nlohmann::json& sweep)
{
    Put("REPLACE INTO finished VALUES (1, ?)", sweep);
}

SweepStore::Statement
SweepStore::Prepare(const char* sql)
{
    sqlite3_stmt* statement = nullptr;
    Check(sqlite3_prepare_v2(m_database.get(), sql, -1, &statement, nullptr));
    return {statement, sqlite3_finalize};
}

bool
SweepStore::Step(const Statement& statement)
{
    return Check(sqlite3_step(statement.get())) == SQLITE_ROW;
}

void
SweepStore::Execute(const char* sql)
{
    Check(sqlite3_exec(m_database.get(), sql, nullptr, nullptr, nullptr));
}

void
SweepStore::Put(const char* sql, const nlohmann::json& value)
{
    const auto bytes = nlohmann::json::to_cbor(value);
    const Statement statement = Prepare(sql);
    Check(sqlite3_bind_blob64(statement.get(), 1, bytes.data(), bytes.size(), SQLITE_STATIC));
    Step(statement);
}

int
SweepStore::Check(int status)
{
    if (status == SQLITE_NOTADB)
    {
        Fail(m_path, " is not a sweep's store; move it, or use another folder");
    }
    if (const int cause = sqlite3_system_errno(m_database.get());
        (status == SQLITE_IOERR || status == SQLITE_CANTOPEN) && cause != 0)
    {
        Fail("cannot use ", m_path, ": ", std::strerror(cause));
    }
    if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE)
    {
        Fail(m_path,
             ": ",
             status == SQLITE_BUSY ? "another sweep is using it"
                                   : sqlite3_errmsg(m_database.get()));
    }
    return status;
}

} // namespace ns3::sew
