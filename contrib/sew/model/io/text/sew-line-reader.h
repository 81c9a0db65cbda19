// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct gzFile_s;

namespace ns3::sew
{

/// Which file a result came from.
struct FileStamp
{
    std::string path;
    uint64_t bytes = 0; ///< of the content, after gunzip
    uint32_t crc32 = 0; ///< of the same

    /// In hexadecimal, as reports give it.
    std::string GetCrcText() const;
};

/// The stamp of any file's bytes as they are, gzipped or not.
FileStamp StampBytes(const std::string& path);

/// Streams the lines of a UTF-8 text file, gzipped or not, in constant memory.
class LineReader
{
  public:
    static constexpr size_t MAX_LINE = 4 << 20; ///< bytes

    /// It is an Error if the file cannot be read.
    explicit LineReader(const std::string& path);

    /// Gives the next line without its ending; false at the end. It is valid until the next call.
    bool Next(std::string_view& line);

    /// All that is unread, up to a limit of 1 GiB.
    std::string ReadRest();

    /// The unread text that is in memory: before the first line, the start of the file.
    std::string_view Peek() const;

    /// False only if no line given so far has a double quote. It saves a search of each.
    bool MayHaveQuotes() const
    {
        return m_quotes;
    }

    /// The number of the last line given, from 1.
    uint64_t GetLineNumber() const
    {
        return m_line;
    }

    /// Reads to the end of the file, and identifies it.
    FileStamp Finish();

    /// As it was given, for messages.
    const std::string& GetPath() const
    {
        return m_stamp.path;
    }

  private:
    bool Refill();

    std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> m_file;
    FileStamp m_stamp;
    std::vector<char> m_buffer;
    size_t m_begin = 0;
    size_t m_end = 0;
    uint64_t m_line = 0;
    char m_ending = '\n';
    bool m_quotes = false;
};

} // namespace ns3::sew
