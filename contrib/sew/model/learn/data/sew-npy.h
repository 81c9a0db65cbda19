// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-binary-file.h"

namespace ns3::sew
{

/// Where a table of numbers lies in a file.
struct ArrayLayout
{
    uint64_t offset = 0;
    uint64_t rows = 0;
    size_t columns = 0;
    size_t itemBytes = 8;
    bool byColumn = false; ///< Fortran's order
    char type = 'f';       ///< as NumPy names it: f, i, u or b
    bool bigEndian = false;

    /// Turns so many items at the start of the buffer into doubles.
    void Widen(double* buffer, size_t count) const;
};

/// Whether the path is a regular file that starts as NumPy's do.
bool IsNpyFile(const std::string& path);

/// Reads the header, and checks that the file is as long as it says.
ArrayLayout ReadNpyHeader(const BinaryFile& file, const std::string& path);

/// The header for rows of doubles.
std::string MakeNpyHeader(uint64_t rows, size_t columns);

} // namespace ns3::sew
