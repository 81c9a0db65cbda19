// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace ns3::sew
{

// Release 0.1.0 kept no checksums, so OutputFolder knows its files by their form. The forms here
// are that release's, and do not follow later changes.

/// Whether the file is whole, and has the form that sew gave to a file of its name.
bool HasOurForm(const std::filesystem::path& folder, const std::string& name);

/// The names that files of this kind may have in the folder.
std::vector<std::string> ListUnlisted(const std::filesystem::path& folder, const std::string& kind);

/// Removes the release's note of those names.
void ForgetUnlisted(const std::filesystem::path& folder, const std::string& kind);

} // namespace ns3::sew
