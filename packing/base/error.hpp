#pragma once

#include "packing/base/message.hpp"

#include <stdexcept>

namespace orbfill {

/// Bad input or a failed device or disk, as opposed to a bug. The message is shown to the user as it is, so it names
/// the file, key or limit.
class Error : public std::runtime_error {
public:
    template <class... Args>
    explicit Error(Message::Format<Args...> format, const Args&... args) : Error(Message(format, args...)) {}
    explicit Error(Message message) : std::runtime_error(message.text()), message_(std::move(message)) {}

    const Message& message() const { return message_; }

private:
    Message message_;
};

} // namespace orbfill
