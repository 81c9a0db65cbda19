// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace ns3::sew
{

/// A sweep's results in SQLite. Each is committed as it is added, and whoever has the store open
/// has it alone.
class SweepStore
{
  public:
    static constexpr const char* FILE_NAME = "sweep.sqlite";

    struct Run
    {
        std::string_view arguments;
        uint64_t rngRun = 0;
        int64_t origin = 0;
        std::string_view numbers; ///< with commas between, in the order of the origin's keys
        std::string_view failure; ///< empty if it succeeded
        std::string_view errors;
    };

    /// A folder that has no store gives an empty one in memory.
    explicit SweepStore(const std::filesystem::path& folder);

    /// Replaces that one by the folder's own, which it makes unless another process has done so.
    void CreateOnDisk();

    bool IsOnDisk() const
    {
        return m_onDisk;
    }

    /// What runs have in common: the build, the input files and the keys of their numbers.
    const std::map<int64_t, nlohmann::json>& GetOrigins() const
    {
        return m_origins;
    }

    /// The origin's number. It is added if it is new.
    int64_t FindOrigin(const nlohmann::json& origin);

    /// Replaces any run with the same arguments, RngRun and origin.
    void Add(const Run& run);
    void ForEachRun(const std::function<void(const Run&)>& visit);

    /// The sweep that the folder's tables show; null if none has finished.
    nlohmann::json GetFinished();
    void SetFinished(const nlohmann::json& sweep);

  private:
    using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

    void Open();
    Statement Prepare(const char* sql);
    /// Returns whether there is a row.
    bool Step(const Statement& statement);
    void Execute(const char* sql);
    void Put(const char* sql, const nlohmann::json& value);
    int Check(int status);

    std::filesystem::path m_folder;
    std::string m_path;
    bool m_onDisk = false;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_database;
    Statement m_insert;
    std::map<int64_t, nlohmann::json> m_origins;
    std::map<nlohmann::json, int64_t> m_originIds;
};

} // namespace ns3::sew
