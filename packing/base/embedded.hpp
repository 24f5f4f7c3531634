#pragma once

#include "packing/base/error.hpp"

#include <span>
#include <string_view>

namespace orbfill {

/// A file compiled into the program by cmake/Embed.cmake.
struct EmbeddedFile {
    std::string_view name;
    std::string_view bytes;
};

using EmbeddedFiles = std::span<const EmbeddedFile>;

inline std::string_view findEmbedded(EmbeddedFiles files, std::string_view name) {
    for (const auto& file : files)
        if (file.name == name)
            return file.bytes;
    throw Error("no built-in file is named {}", name);
}

} // namespace orbfill
