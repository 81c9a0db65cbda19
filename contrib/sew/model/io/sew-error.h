// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>

namespace ns3::sew
{

/// A user's mistake, or a file that cannot be read or written. The message is one line.
class Error : public std::runtime_error
{
  public:
    /// Line breaks and other control characters become blanks.
    explicit Error(const std::string& message);

    /// Prints the line on standard error. Returns the exit status for it, 2.
    int Report() const;
};

/// The parts as a stream would print them, one after another.
template <typename... Parts>
std::string
Concat(const Parts&... parts)
{
    std::ostringstream text;
    (text << ... << parts);
    return text.str();
}

/// Throws an Error made of the parts.
template <typename... Parts>
[[noreturn]] void
Fail(const Parts&... parts)
{
    throw Error(Concat(parts...));
}

/// What a file leaves open, so that one Error can ask for all of it.
class Questions
{
  public:
    /// `answer` is what the user can give, such as "TraceRequest::unit=Mbps or kbps".
    void Ask(const std::string& doubt, const std::string& answer);

    /// Throws the Error, if anything was asked.
    void Raise(const std::string& path) const;

  private:
    std::string m_doubts;
    std::string m_answers;
};

/// A user's text in quotes, cut short if it would swamp a message.
std::string Quote(std::string_view text);

/// What a JSON exception says, without its number and cut short. It starts with a blank.
std::string JsonCause(const std::exception& error);

/// The items with commas between them.
template <typename Items>
std::string
ListOf(const Items& items)
{
    std::string list;
    for (const auto& item : items)
    {
        list += Concat(list.empty() ? "" : ", ", item);
    }
    return list;
}

} // namespace ns3::sew
