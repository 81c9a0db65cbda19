// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-line-reader.h"

#include "ns3/sew-error.h"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <iomanip>
#include <zlib.h>

namespace ns3::sew
{

std::string
FileStamp::GetCrcText() const
{
    return Concat(std::hex, std::setw(8), std::setfill('0'), crc32);
}

FileStamp
StampBytes(const std::string& path)
{
    FileStamp stamp{path};
    std::ifstream file(path, std::ios::binary);
    for (std::vector<char> block(256 << 10); file;)
    {
        file.read(block.data(), static_cast<std::streamsize>(block.size()));
        stamp.crc32 =
            crc32(stamp.crc32, reinterpret_cast<const Bytef*>(block.data()), file.gcount());
        stamp.bytes += file.gcount();
    }
    if (!file.eof() || file.bad())
    {
        Fail("cannot read ", path, ": ", std::strerror(errno));
    }
    return stamp;
}

LineReader::LineReader(const std::string& path)
    : m_file(gzopen(path.c_str(), "rbe"), gzclose),
      m_stamp{path},
      m_buffer(64 << 10)
{
    if (!m_file)
    {
        Fail("cannot read ", path, ": ", std::strerror(errno));
    }
    Refill();
    const std::string_view start = Peek();
    if (start.substr(0, 4) == "PK\3\4")
    {
        Fail(path,
             " is a zip archive, as .npz and .xlsx files are; save its table as CSV, or an array "
             "with numpy.save");
    }
    if (start.substr(0, 6) == "\x93NUMPY")
    {
        Fail(path, " is a NumPy array, which only the learners read, and only from a plain file");
    }
    if (start.find('\0') != std::string_view::npos)
    {
        Fail(path, " is not UTF-8 text; save it as CSV (UTF-8)");
    }
    if (start.substr(0, 3) == "\xef\xbb\xbf")
    {
        m_begin = 3;
    }
    if (start.find('\n') == std::string_view::npos && start.find('\r') != std::string_view::npos)
    {
        m_ending = '\r';
    }
}

std::string_view
LineReader::Peek() const
{
    return {m_buffer.data() + m_begin, m_end - m_begin};
}

bool
LineReader::Next(std::string_view& line)
{
    size_t length = Peek().find(m_ending);
    while (length == std::string_view::npos && Refill())
    {
        length = Peek().find(m_ending);
    }
    if (m_begin == m_end)
    {
        return false;
    }
    line = Peek().substr(0, length);
    m_begin = std::min(m_end, m_begin + line.size() + 1);
    while (!line.empty() && line.back() == '\r')
    {
        line.remove_suffix(1);
    }
    ++m_line;
    return true;
}

std::string
LineReader::ReadRest()
{
    std::string text;
    do
    {
        text += Peek();
        m_begin = m_end;
        if (text.size() > (1 << 30))
        {
            Fail(GetPath(), " is larger than the limit of 1 GiB");
        }
    } while (Refill());
    return text;
}

FileStamp
LineReader::Finish()
{
    do
    {
        m_begin = m_end;
    } while (Refill());
    return m_stamp;
}

bool
LineReader::Refill()
{
    std::memmove(m_buffer.data(), m_buffer.data() + m_begin, m_end - m_begin);
    m_end -= m_begin;
    m_begin = 0;
    if (m_end == m_buffer.size())
    {
        if (m_end >= MAX_LINE)
        {
            Fail(GetPath(),
                 " line ",
                 m_line + 1,
                 " is longer than the limit of ",
                 MAX_LINE >> 20,
                 " MiB");
        }
        m_buffer.resize(2 * m_end);
    }
    char* space = m_buffer.data() + m_end;
    const int count = gzread(m_file.get(), space, m_buffer.size() - m_end);
    int status = Z_OK;
    gzerror(m_file.get(), &status);
    if (status != Z_OK)
    {
        Fail("cannot read ",
             GetPath(),
             ": ",
             status == Z_ERRNO ? std::strerror(errno) : "the gzip data is damaged or cut short");
    }
    m_stamp.crc32 = crc32(m_stamp.crc32, reinterpret_cast<const Bytef*>(space), count);
    m_stamp.bytes += count;
    m_quotes = m_quotes || std::memchr(space, '"', count) != nullptr;
    m_end += count;
    return count > 0;
}

} // namespace ns3::sew
