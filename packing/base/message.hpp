#pragma once

#include "packing/base/key_path.hpp"

#include <fmt/core.h>

#include <functional>

namespace orbfill {

/// Words for the user that know which of them are scene keys, so that the editor can put its labels in their place.
class Message {
    template <class T>
    using Marked =
        std::conditional_t<std::is_same_v<std::decay_t<T>, KeyPath> || std::is_same_v<std::decay_t<T>, Message>,
                           std::string, std::decay_t<const T>>;

public:
    template <class... Args>
    using Format = fmt::format_string<Marked<Args>...>;

    Message() = default;

    /// As fmt::format. An argument may be a KeyPath or another Message.
    template <class... Args>
    explicit Message(Format<Args...> format, const Args&... args)
        : marked_(fmt::format(format, Marked<Args>(mark(args))...)) {}

    /// With keys as a scene file spells them.
    std::string text() const { return text(&KeyPath::text); }
    std::string text(const std::function<std::string(const KeyPath&)>& nameOf) const;

    /// The same words, about this key.
    Message about(KeyPath key) const;

    /// The same words, with each key replaced.
    Message rekeyed(const std::function<KeyPath(const KeyPath&)>& replace) const;

    /// The key that it was said to be about, or else the one that it begins with, as one about a wrong value does.
    std::optional<KeyPath> subject() const;

    bool empty() const { return marked_.empty(); }
    bool operator==(const Message&) const = default;

private:
    static constexpr char keyMark = '\0'; ///< stands on both sides of a key, as no path or quoted text holds it

    template <class T>
    static const T& mark(const T& plain) {
        return plain;
    }
    static std::string mark(const KeyPath& key) { return keyMark + key.text() + keyMark; }
    static std::string mark(const Message& message) { return message.marked_; }

    std::string marked_;
    std::optional<KeyPath> subject_;
};

} // namespace orbfill
