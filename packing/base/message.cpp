#include "packing/base/message.hpp"

#include <algorithm>

namespace orbfill {

std::string Message::text(const std::function<std::string(const KeyPath&)>& nameOf) const {
    std::string text;
    bool isKey = false;
    for (std::size_t start = 0, end = 0; start < marked_.size(); start = end + 1, isKey = !isKey) {
        end = std::min(marked_.find(keyMark, start), marked_.size());
        const std::string part = marked_.substr(start, end - start);
        text += isKey ? nameOf(KeyPath(part)) : part;
    }
    return text;
}

Message Message::about(KeyPath key) const {
    Message message = *this;
    message.subject_ = std::move(key);
    return message;
}

Message Message::rekeyed(const std::function<KeyPath(const KeyPath&)>& replace) const {
    Message message;
    message.marked_ = text([&](const KeyPath& key) { return mark(replace(key)); });
    message.subject_ = subject_ ? std::optional(replace(*subject_)) : std::nullopt;
    return message;
}

std::optional<KeyPath> Message::subject() const {
    if (subject_ || !marked_.starts_with(keyMark))
        return subject_;
    return KeyPath(marked_.substr(1, marked_.find(keyMark, 1) - 1));
}

} // namespace orbfill
