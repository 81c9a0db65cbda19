// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-npy.h"

#include "ns3/sew-error.h"
#include "ns3/sew-table-reader.h"

#include <fstream>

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
} // namespace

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
    if (type.rfind("'<f4'", 0) != 0 && type.rfind("'<f8'", 0) != 0)
    {
        Fail(path,
             " holds ",
             type.substr(0, 20),
             " and not float32 or float64; save it with .astype(float)");
    }
    layout.itemBytes = type[3] - '0';
    char mark = 0;
    ValueOf(header, "fortran_order", path) >> mark;
    layout.byColumn = mark == 'T';
    auto shape = ValueOf(header, "shape", path);
    shape >> mark;
    std::vector<uint64_t> sizes;
    for (uint64_t size = 0; shape >> size >> mark && sizes.size() < 3;)
    {
        sizes.push_back(size);
        if (mark == ')')
        {
            break;
        }
    }
    if (sizes.empty() || sizes.size() > 2 || sizes[0] == 0 || sizes.back() == 0)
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
