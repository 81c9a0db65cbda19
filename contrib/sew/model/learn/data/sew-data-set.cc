// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-data-set.h"

#include "sew-text-import.h"

#include "ns3/sew-error.h"
#include "ns3/sew-quantity.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

namespace ns3::sew
{

DataSet::DataSet(std::string name, BinaryFile file, const DataRequest& request)
    : m_name(std::move(name)),
      m_file(std::move(file)),
      m_scratch(request.scratch),
      m_gapsAllowed(request.classify)
{
}

DataSet
DataSet::Open(const std::string& path, const DataRequest& request)
{
    if (IsNpyFile(path))
    {
        return OpenNpy(path, request);
    }
    TextImport text(path, request);
    DataSet data = Store(
        path,
        text.GetSchema(),
        text.HasLabels(),
        [&text](double* row) { return text.Next(row); },
        request);
    data.m_stamp = text.Finish();
    data.m_importWork.bytesRead = data.m_stamp.bytes;
    data.m_importWork.Count(Work::TALLY, data.m_stamp.bytes);
    data.m_importWork.bytesWritten = data.GetBytes();
    return data;
}

DataSet
DataSet::OpenNpy(const std::string& path, const DataRequest& request)
{
    DataSet data(path, BinaryFile(path), request);
    data.m_layout = ReadNpyHeader(data.m_file, path);
    data.m_raw = true;
    data.m_stamp = {path, data.m_file.GetSize()};
    if (!request.categorical.empty() ||
        (request.schema != nullptr && !request.schema->categories.empty()))
    {
        Fail(path, " holds numbers only, so it has no categories");
    }
    Schema& schema = data.m_schema;
    const size_t width = data.GetWidth();
    const auto named =
        request.label.empty()
            ? std::nullopt
            : std::optional<size_t>(
                  ParseCount(request.label, 1, width, request.names.Dashed("label")) - 1);
    schema.labelColumn = ChooseLabelColumn(path, width, named, request);
    schema.features = width - (schema.labelColumn ? 1 : 0);
    return data;
}

DataSet
DataSet::Store(const std::string& name,
               const Schema& schema,
               bool labelled,
               const RowSource& source,
               const DataRequest& request)
{
    DataSet data(name, BinaryFile::Scratch(request.scratch), request);
    const size_t width = data.m_layout.columns = schema.features + (labelled ? 1 : 0);
    const size_t block = std::max<size_t>(1, 4096 / width);
    std::vector<double> rows(block * width);
    for (size_t count = block; count == block;)
    {
        for (count = 0; count < block && source(&rows[count * width]);)
        {
            ++count;
        }
        data.m_file.Write(data.GetBytes(),
                          rows.data(),
                          count * width * sizeof(double),
                          data.m_importWork);
        data.m_layout.rows += count;
    }
    data.m_schema = schema;
    data.m_importWork = {};
    return data;
}

DataSet
DataSet::Select(const std::function<bool(uint64_t)>& keep) const
{
    const uint64_t length = 1 + 8192 / GetWidth();
    DataSet copy = Copy(length, length, keep);
    copy.m_importWork = m_importWork;
    return copy;
}

DataSet
DataSet::Thin(uint64_t rows) const
{
    constexpr uint64_t RUN = 10;
    return Copy(RUN, std::max(RUN, GetRows() * RUN / rows), [](uint64_t) { return true; });
}

DataSet
DataSet::Copy(uint64_t length, uint64_t stride, const std::function<bool(uint64_t)>& keep) const
{
    std::vector<double> run(GetBufferSize(length));
    Work uncounted;
    uint64_t next = 0;
    const auto source = [&](double* row) {
        while (next < GetRows())
        {
            const uint64_t place = next % stride;
            if (place == 0)
            {
                Read(next, std::min(length, GetRows() - next), run.data(), uncounted);
            }
            if (keep(std::exchange(next, place + 1 < length ? next + 1 : next - place + stride)))
            {
                std::copy_n(&run[place * GetWidth()], GetWidth(), row);
                return true;
            }
        }
        return false;
    };
    DataRequest request;
    request.scratch = m_scratch;
    return Store(m_name, m_schema, HasLabels(), source, request);
}

void
DataSet::Read(uint64_t first, size_t count, double* buffer, Work& work) const
{
    const size_t width = GetWidth();
    if (m_layout.byColumn)
    {
        double* const values = buffer + count * width;
        for (size_t column = 0; column < width; ++column)
        {
            ReadValues(column * GetRows() + first, count, values, work);
            for (size_t row = 0; row < count; ++row)
            {
                buffer[row * width + column] = values[row];
            }
        }
        work.seeks += width;
    }
    else
    {
        ReadValues(first * width, count * width, buffer, work);
    }
    work.Count(Work::TALLY, count, width);
    if (m_raw)
    {
        Check(first, count, buffer);
    }
}

void
DataSet::ReadValues(uint64_t index, size_t count, double* values, Work& work) const
{
    m_file.Read(m_layout.offset + index * m_layout.itemBytes,
                values,
                count * m_layout.itemBytes,
                work);
    for (size_t i = m_layout.itemBytes == sizeof(float) ? count : 0;
         i-- > 0;) // widened in place, from the end
    {
        float value = 0;
        std::memcpy(&value, reinterpret_cast<const char*>(values) + i * sizeof value, sizeof value);
        values[i] = value;
    }
}

void
DataSet::Check(uint64_t first, size_t count, double* rows) const
{
    // On the bits, since compilers do not vectorise a test for NaN: a value that is too large
    // carries into the sign.
    const size_t width = GetWidth();
    uint64_t limit = 0;
    std::memcpy(&limit, &LARGEST_VALUE, sizeof limit);
    uint64_t suspect = 0;
    for (size_t i = 0; i < count * width; ++i)
    {
        uint64_t bits = 0;
        std::memcpy(&bits, rows + i, sizeof bits);
        suspect |= limit - (bits & INT64_MAX);
    }
    for (size_t i = 0; suspect > INT64_MAX && i < count * width; ++i)
    {
        if (std::isnan(rows[i]) && m_gapsAllowed && i % width != m_schema.labelColumn)
        {
            rows[i] = -HUGE_VAL;
        }
        else if (!(std::abs(rows[i]) <= LARGEST_VALUE))
        {
            Fail(m_name,
                 " row ",
                 first + i / width + 1,
                 ", column ",
                 i % width + 1,
                 ": ",
                 rows[i],
                 " is not a number within 1e100");
        }
    }
    const size_t label = m_schema.labelColumn.value_or(width - 1);
    for (size_t row = 0; label + 1 < width && row < count; ++row)
    {
        std::rotate(rows + row * width + label,
                    rows + row * width + label + 1,
                    rows + (row + 1) * width);
    }
}

} // namespace ns3::sew
