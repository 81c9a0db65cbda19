// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-line-reader.h"
#include "ns3/sew-npy.h"
#include "ns3/sew-schema.h"
#include "ns3/sew-setting-names.h"

#include <functional>

namespace ns3::sew
{

/// How to read a data file.
struct DataRequest
{
    bool classify = false; ///< for a forest: a label is needed, and text and gaps are allowed
    std::string label{};   ///< a name or a number from 1; for a forest, the last column by default
    std::string categorical{}; ///< columns to take as text though most of their cells are numbers
    const Schema* schema = nullptr;  ///< a trained model's, to read new data for it
    std::filesystem::path scratch{}; ///< the folder for scratch files
    std::optional<bool> header{};    ///< whether a text's first row is names, if known
    uint64_t memory = UINT64_MAX;    ///< for the texts of categories
    SettingNames names{};            ///< for messages
    std::string ignore{};            ///< columns to leave out, with commas between
    std::string keep{};  ///< columns to learn though they look like names or row numbers
    std::string dates{}; ///< the order of dates that do not show it: "mdy", "dmy" or "ymd"

    /// What messages call one of these fields.
    std::string NameOf(const std::string& field) const
    {
        return names.Of(field, "DataRequest");
    }
};

/**
 * Rows of numbers on storage. A .npy file is read in place; text is parsed once, into a scratch
 * file. A row has its features first, and then its label if the data has one. A category is its
 * code, a date is its seconds since 1970, and a missing value is minus infinity.
 */
class DataSet
{
  public:
    /// Squares and their sums must not overflow.
    static constexpr double LARGEST_VALUE = 1e100;

    /// Fills the next row, or returns false.
    using RowSource = std::function<bool(double* row)>;

    /// What a column is made from: one of those before, with each code replaced if any are listed.
    struct NewColumn
    {
        size_t from;
        std::vector<double> codes{};
    };

    struct Parts;

    /// Opens a .npy file or a text table. Whatever would be a guess is an Error.
    static DataSet Open(const std::string& path, const DataRequest& request);

    /// Stores the rows that the source gives. The schema is read afterwards too, so the source may
    /// add to it.
    static DataSet Store(const std::string& name,
                         const Schema& schema,
                         bool labelled,
                         const RowSource& source,
                         const DataRequest& request);

    /// A copy of the rows for which `keep` is true.
    DataSet Select(const std::function<bool(uint64_t row)>& keep) const;

    /// The rows to train on and those to score on. The latter are the last fifth, since a row of a
    /// time series is like its neighbours. If the file is sorted by label, or that would take most
    /// or none of a sizeable class, they are the last fifth of each class.
    Parts HoldOut() const;

    /// A copy of about so many rows, in short runs spread over the whole.
    DataSet Thin(uint64_t rows) const;

    /// Identifies the user's file. A .npy file is not read for this, and so has no checksum.
    const FileStamp& GetStamp() const
    {
        return m_stamp;
    }

    /// For messages: the path, or the name given to Store.
    const std::string& GetName() const
    {
        return m_name;
    }

    /// What the columns mean; a model keeps it, to read new data alike.
    const Schema& GetSchema() const
    {
        return m_schema;
    }

    /// Without any header.
    uint64_t GetRows() const
    {
        return m_layout.rows;
    }

    /// The values in a row, less its label.
    size_t GetFeatures() const
    {
        return m_schema.features;
    }

    /// The values in a row.
    size_t GetWidth() const
    {
        return m_layout.columns;
    }

    /// Whether each row ends in a label.
    bool HasLabels() const
    {
        return GetWidth() > GetFeatures();
    }

    /// Whether a row's values lie apart, so that reading single rows is slow.
    bool IsByColumn() const
    {
        return m_layout.byColumn;
    }

    /// The size of the rows on storage.
    uint64_t GetBytes() const
    {
        return GetRows() * GetWidth() * m_layout.itemBytes;
    }

    /// The doubles that Read needs as a buffer for so many rows.
    size_t GetBufferSize(size_t rows) const
    {
        return rows * (GetWidth() + (m_layout.byColumn ? 1 : 0));
    }

    /// Reads rows into the start of the buffer. Any thread may call it.
    void Read(uint64_t first, size_t count, double* buffer, Work& work) const;

    /// The different labels, as text.
    std::vector<std::string> ListLabels() const;

    /// What it took to parse the text.
    const Work& GetImportWork() const
    {
        return m_importWork;
    }

    /// Where learners put their own scratch files; empty for the system's folder.
    const std::filesystem::path& GetScratchFolder() const
    {
        return m_scratch;
    }

  private:
    DataSet(std::string name, BinaryFile file, const DataRequest& request);
    static DataSet OpenNpy(const std::string& path, const DataRequest& request);
    /// The same rows with these columns, in the same scratch file unless they are a user's.
    void Reshape(const std::vector<NewColumn>& columns);
    /// Copies the rows that `keep` likes, of the runs of `length` rows that start `stride` apart.
    DataSet Copy(uint64_t length,
                 uint64_t stride,
                 const std::function<bool(uint64_t row)>& keep) const;
    /// Calls `visit` with the label of each row, in order. This counts as no work.
    void ForEachLabel(const std::function<void(uint64_t row, double label)>& visit) const;
    void ReadStored(uint64_t first, size_t count, double* buffer, Work& work) const;
    void ReadValues(uint64_t index, size_t count, double* values, Work& work) const;
    double CheckValue(double value, uint64_t row, size_t column) const;
    void Check(uint64_t first, size_t count, double* rows) const;

    std::string m_name;
    BinaryFile m_file;
    ArrayLayout m_layout;
    Schema m_schema;
    std::filesystem::path m_scratch;
    bool m_gapsAllowed;
    bool m_raw = false; ///< a user's file: unchecked, and with the label anywhere
    Work m_importWork;
    FileStamp m_stamp;
};

/// What HoldOut divides the rows into.
struct DataSet::Parts
{
    DataSet rest;
    DataSet held;
    bool byClass; ///< each class gave its own last fifth
};

} // namespace ns3::sew
