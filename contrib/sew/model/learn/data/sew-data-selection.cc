// SPDX-License-Identifier: GPL-2.0-or-later

// The parts of DataSet that choose among its rows.

#include "sew-data-set.h"

#include "ns3/sew-error.h"
#include "ns3/sew-quantity.h"

#include <algorithm>
#include <set>
#include <utility>

namespace ns3::sew
{

DataSet
DataSet::Select(const std::function<bool(uint64_t)>& keep) const
{
    const uint64_t length = 1 + 8192 / GetWidth();
    DataSet copy = Copy(length, length, keep);
    copy.m_importWork = m_importWork;
    return copy;
}

DataSet::Parts
DataSet::HoldOut() const
{
    struct Class
    {
        uint64_t rows = 0;
        uint64_t late = 0; ///< in the file's last fifth
        uint64_t seen = 0;
    };

    std::map<double, Class> classes;
    const uint64_t border = GetRows() - GetRows() / 5;
    uint64_t runs = 0; // of rows with one label
    double last = 0;
    ForEachLabel([&](uint64_t row, double label) {
        runs += row == 0 || label != last ? 1 : 0;
        last = label;
        if (classes.size() > 100'000)
        {
            Fail(m_name, " has too many different labels; is its label's column right?");
        }
        ++classes[label].rows;
        classes[label].late += row >= border ? 1 : 0;
    });
    std::vector<bool> held(GetRows());
    std::fill(held.begin() + static_cast<ptrdiff_t>(border), held.end(), true);
    // A class of a few rows can end up in the last fifth, or outside it, by chance.
    const auto isLopsided = [this](const auto& entry) {
        const Class& own = entry.second;
        return (2 * own.late > own.rows && 100 * own.late > GetRows()) ||
               (own.late == 0 && own.rows >= 20 && 20 * own.rows >= GetRows());
    };
    const bool sorted = (runs > 1 && runs == classes.size() && GetRows() >= 3 * runs) ||
                        std::any_of(classes.begin(), classes.end(), isLopsided);
    if (sorted)
    {
        ForEachLabel([&](uint64_t row, double label) {
            Class& own = classes[label];
            held[row] = own.seen++ >= own.rows - (own.rows + 2) / 5;
        });
    }
    if (std::count(held.begin(), held.end(), true) == 0)
    {
        Fail(m_name, " has too few rows to hold a fifth out");
    }
    return {Select([&held](uint64_t row) { return !held[row]; }),
            Select([&held](uint64_t row) { return held[row]; }),
            sorted};
}

std::vector<std::string>
DataSet::ListLabels() const
{
    std::vector<std::string> texts = m_schema.labels;
    if (texts.empty())
    {
        std::set<double> numbers;
        ForEachLabel([&numbers](uint64_t /* row */, double label) { numbers.insert(label); });
        texts.resize(numbers.size());
        std::transform(numbers.begin(), numbers.end(), texts.begin(), [](double label) {
            return ToText(label);
        });
    }
    return texts;
}

void
DataSet::ForEachLabel(const std::function<void(uint64_t, double)>& visit) const
{
    const size_t block = 1 + 8192 / GetWidth();
    std::vector<double> rows(GetBufferSize(block));
    Work uncounted;
    for (uint64_t row = 0; row < GetRows(); ++row)
    {
        if (row % block == 0)
        {
            Read(row, std::min<uint64_t>(block, GetRows() - row), rows.data(), uncounted);
        }
        visit(row, rows[row % block * GetWidth() + GetFeatures()]);
    }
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

} // namespace ns3::sew
