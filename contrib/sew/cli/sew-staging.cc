// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-staging.h"

#include "ns3/sew-error.h"

#include <unistd.h>

namespace ns3::sew
{

Staging::Staging(std::filesystem::path folder)
    : m_folder(std::move(folder)),
      m_hidden(m_folder / Concat(".part-", getpid()))
{
    if (std::error_code error; !create_directories(GetPath(), error) && error)
    {
        Fail("cannot write in ", m_folder.string(), ": ", error.message());
    }
}

const std::filesystem::path&
Staging::Commit()
{
    for (const auto& file : std::filesystem::directory_iterator(GetPath()))
    {
        rename(file.path(), m_folder / file.path().filename());
    }
    return m_folder;
}

} // namespace ns3::sew
