// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-npy.h"

#include "ns3/sew-error.h"
#include "ns3/sew-table-reader.h"

#include <Eigen/Core>
#include <algorithm>
#include <cstring>
#include <fstream>
#include <iterator>
#include <map>

namespace ns3::sew
{

namespace
{
constexpr std::string_view NPY_MAGIC = "\x93NUMPY";

/// The text after a key of the header's Python dictionary.
std::istringstream
ValueOf(const std::string& header, const std::string& key, const std::string& path)
{
    const size_t at = header.find("'" + key + "':");
    if (at == std::string::npos)
    {
        Fail(path, ": the .npy header has no ", key);
    }
    return std::istringstream(header.substr(at + key.size() + 3));
}

/// In place, from the end.
template <typename Item>
void
WidenItems(double* buffer, size_t count)
{
    for (size_t i = count; i-- > 0;)
    {
        Item item{};
        std::memcpy(static_cast<void*>(&item),
                    reinterpret_cast<const char*>(buffer) + i * sizeof item,
                    sizeof item);
        buffer[i] = static_cast<double>(item);
    }
}

using Widener = void (*)(double*, size_t);

const std::map<std::pair<char, size_t>, Widener> WIDENERS{{{'f', 2}, WidenItems<Eigen::half>},
                                                          {{'f', 4}, WidenItems<float>},
                                                          {{'f', 8}, [](double*, size_t) {}},
                                                          {{'b', 1}, WidenItems<uint8_t>},
                                                          {{'i', 1}, WidenItems<int8_t>},
                                                          {{'u', 1}, WidenItems<uint8_t>},
                                                          {{'i', 2}, WidenItems<int16_t>},
                                                          {{'u', 2}, WidenItems<uint16_t>},
                                                          {{'i', 4}, WidenItems<int32_t>},
                                                          {{'u', 4}, WidenItems<uint32_t>},
                                                          {{'i', 8}, WidenItems<int64_t>},
                                                          {{'u', 8}, WidenItems<uint64_t>}};
} // namespace

void
ArrayLayout::Widen(double* buffer, size_t count) const
{
    auto* bytes = reinterpret_cast<char*>(buffer);
    for (size_t i = 0; bigEndian && i < count; ++i)
    {
        std::reverse(bytes + i * itemBytes, bytes + (i + 1) * itemBytes);
    }
    WIDENERS.at({type, itemBytes})(buffer, count);
}

bool
IsNpyFile(const std::string& path)
{
    std::string start(NPY_MAGIC.size(), ' ');
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored) &&
           std::ifstream(path).read(start.data(), NPY_MAGIC.size()) && start == NPY_MAGIC;
}

ArrayLayout
ReadNpyHeader(const BinaryFile& file, const std::string& path)
{
    Work uncounted;
    std::array<uint8_t, 12> start{};
    file.Read(0, start.data(), start.size(), uncounted);
    const size_t first = start[6] == 1 ? 10 : 12;
    std::string header(start[8] + 256 * start[9], ' ');
    file.Read(first, header.data(), header.size(), uncounted);

    ArrayLayout layout;
    layout.offset = first + header.size();
    std::string type;
    ValueOf(header, "descr", path) >> type;
    const std::string code = type + "    "; // such as '<f8'
    layout.bigEndian = code[1] == '>';
    layout.type = code[2];
    layout.itemBytes = static_cast<size_t>(code[3] - '0');
    if (code[4] != '\'' || WIDENERS.count({layout.type, layout.itemBytes}) == 0)
    {
        Fail(path,
             " holds ",
             type.substr(0, 20),
             " and not plain numbers; save it with .astype(float), or as CSV");
    }
    char mark = 0;
    ValueOf(header, "fortran_order", path) >> mark;
    layout.byColumn = mark == 'T';
    std::string shape;
    std::getline(ValueOf(header, "shape", path), shape, ')');
    std::replace_if(
        shape.begin(),
        shape.end(),
        [](char c) { return c == '(' || c == ',' || c == 'L'; },
        ' '); // Python 2 wrote 5L
    std::istringstream numbers(shape);
    const std::vector<uint64_t> sizes(std::istream_iterator<uint64_t>(numbers), {});
    if (!numbers.eof() || sizes.empty() || sizes.size() > 2 || sizes[0] == 0 || sizes.back() == 0)
    {
        Fail(path, " is not a table with rows and columns");
    }
    layout.rows = sizes[0];
    if (sizes.size() == 2 && sizes[1] > TableReader::MAX_COLUMNS)
    {
        Fail(path, " has ", sizes[1], " columns; the limit is ", TableReader::MAX_COLUMNS);
    }
    layout.columns = sizes.size() == 2 ? sizes[1] : 1;
    const uint64_t present = (file.GetSize() - layout.offset) / (layout.columns * layout.itemBytes);
    if (present < layout.rows)
    {
        Fail(path, " is cut short: it has room for ", present, " of its ", layout.rows, " rows");
    }
    return layout;
}

std::string
MakeNpyHeader(uint64_t rows, size_t columns)
{
    std::string header =
        Concat("{'descr': '<f8', 'fortran_order': False, 'shape': (", rows, ", ", columns, "), }");
    header.resize(117, ' ');
    return Concat(NPY_MAGIC, '\1', '\0', static_cast<char>(118), '\0', header, '\n');
}

} // namespace ns3::sew
