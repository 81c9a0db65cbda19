// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-data-set.h"

#include "sew-column-choice.h"
#include "sew-text-import.h"

#include "ns3/sew-error.h"
#include "ns3/sew-input-log.h"
#include "ns3/sew-quantity.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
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
    GetInputLog().insert(path);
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
    if (request.schema == nullptr)
    {
        data.Reshape(text.SettleCodes(data.GetRows()));
        data.m_schema = text.GetSchema();
    }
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
    const auto find = [&](const std::string& label, const char* setting) {
        return static_cast<size_t>(ParseCount(label, 1, data.GetWidth(), request.NameOf(setting)) -
                                   1);
    };
    Schema schema;
    std::set<size_t> ignored;
    for (const std::string& label : SplitList(request.ignore, ','))
    {
        ignored.insert(find(label, "ignore"));
        schema.ignoredNames.push_back(label);
    }
    std::vector<size_t> all(data.GetWidth());
    std::iota(all.begin(), all.end(), 0);
    const auto label =
        request.label.empty() ? std::nullopt : std::optional(find(request.label, "label"));
    ColumnChoice choice = ChooseByPlace(path, all, label, ignored, request, schema);
    schema.features = choice.features.size();
    if (!schema.ignored.empty())
    {
        choice.features.resize(schema.features + (choice.label ? 1 : 0), choice.label.value_or(0));
        std::vector<NewColumn> columns(choice.features.size());
        std::transform(choice.features.begin(),
                       choice.features.end(),
                       columns.begin(),
                       [](size_t from) { return NewColumn{from}; });
        data.m_schema = schema;
        data.m_schema.labelColumn = choice.label;
        data.Reshape(columns);
    }
    data.m_schema = schema;
    return data;
}

void
DataSet::Reshape(const std::vector<NewColumn>& columns)
{
    const auto recodes = [](const NewColumn& column) {
        return !std::is_sorted(column.codes.begin(), column.codes.end());
    };
    if (columns.size() == GetWidth() && std::none_of(columns.begin(), columns.end(), recodes))
    {
        return;
    }
    // Rows only shrink, so none is overwritten before it is read.
    std::optional<BinaryFile> copy;
    if (m_raw)
    {
        copy.emplace(BinaryFile::Scratch(m_scratch));
    }
    const size_t block = std::max<size_t>(1, 4096 / GetWidth());
    std::vector<double> from(GetBufferSize(block));
    std::vector<double> to(block * columns.size());
    for (uint64_t first = 0; first < GetRows(); first += block)
    {
        const size_t count = std::min<uint64_t>(block, GetRows() - first);
        ReadStored(first, count, from.data(), m_importWork);
        double* next = to.data();
        for (size_t row = 0; row < count; ++row)
        {
            for (const NewColumn& column : columns)
            {
                const double value = from[row * GetWidth() + column.from];
                const bool plain = column.codes.empty() || value < 0;
                *next++ = plain ? (m_raw ? CheckValue(value, first + row, column.from) : value)
                                : column.codes[static_cast<size_t>(value)];
            }
        }
        (copy ? *copy : m_file)
            .Write(first * columns.size() * sizeof(double),
                   to.data(),
                   count * columns.size() * sizeof(double),
                   m_importWork);
    }
    if (copy)
    {
        m_file = std::move(*copy);
    }
    m_layout = {0, GetRows(), columns.size()};
    m_raw = false;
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

void
DataSet::Read(uint64_t first, size_t count, double* buffer, Work& work) const
{
    ReadStored(first, count, buffer, work);
    if (m_raw)
    {
        Check(first, count, buffer);
    }
}

void
DataSet::ReadStored(uint64_t first, size_t count, double* buffer, Work& work) const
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
}

void
DataSet::ReadValues(uint64_t index, size_t count, double* values, Work& work) const
{
    m_file.Read(m_layout.offset + index * m_layout.itemBytes,
                values,
                count * m_layout.itemBytes,
                work);
    m_layout.Widen(values, count);
}

double
DataSet::CheckValue(double value, uint64_t row, size_t column) const
{
    if (std::isnan(value) && m_gapsAllowed && column != m_schema.labelColumn)
    {
        return -HUGE_VAL;
    }
    if (!(std::abs(value) <= LARGEST_VALUE))
    {
        Fail(m_name,
             " row ",
             row + 1,
             ", column ",
             column + 1,
             ": ",
             value,
             " is not a number within 1e100");
    }
    return value;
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
        rows[i] = CheckValue(rows[i], first + i / width, i % width);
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
