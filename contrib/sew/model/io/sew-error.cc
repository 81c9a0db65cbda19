// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-error.h"

#include <algorithm>
#include <iostream>

namespace ns3::sew
{

namespace
{
std::string
OneLine(std::string text)
{
    std::replace_if(
        text.begin(),
        text.end(),
        [](unsigned char c) { return c < ' ' || c == 0x7f; },
        ' ');
    return text;
}
} // namespace

Error::Error(const std::string& message)
    : std::runtime_error(OneLine(message))
{
}

int
Error::Report() const
{
    std::cerr << "sew: " << what() << '\n';
    return 2;
}

std::string
JsonCause(const std::exception& error)
{
    const std::string cause = error.what();
    return cause.substr(cause.find(']') + 1, 160);
}

void
Questions::Ask(const std::string& doubt, const std::string& answer)
{
    m_doubts += (m_doubts.empty() ? "" : ", and ") + doubt;
    if (m_answers.find(answer) == std::string::npos)
    {
        m_answers += (m_answers.empty() ? "" : ", and ") + answer;
    }
}

void
Questions::Raise(const std::string& path) const
{
    if (!m_doubts.empty())
    {
        Fail(path, ": ", m_doubts, "; give ", m_answers);
    }
}

std::string
Quote(std::string_view text)
{
    size_t length = std::min<size_t>(text.size(), 60);
    while (length < text.size() && length > 0 && (text[length] & 0xc0) == 0x80)
    {
        --length; // not in the middle of a UTF-8 character
    }
    return Concat('\'', text.substr(0, length), length < text.size() ? "...'" : "'");
}

} // namespace ns3::sew
