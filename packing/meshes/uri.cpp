#include "packing/meshes/uri.hpp"

#include "packing/meshes/fault.hpp"

#include <array>
#include <charconv>
#include <cstdint>

namespace orbfill::mesh_files {

std::string escapeNonAscii(std::string_view text) {
    std::string escaped;
    escaped.reserve(text.size());
    for (const char letter : text)
        if (const auto byte = static_cast<std::uint8_t>(letter); byte < 0x80)
            escaped += letter;
        else
            escaped += fmt::format("%{:02X}", byte);
    return escaped;
}

std::string unescapeUri(std::string_view uri) {
    std::string text;
    while (!uri.empty()) {
        std::uint8_t byte = 0;
        const bool escape = uri.size() >= 3 && uri[0] == '%' &&
                            std::from_chars(uri.data() + 1, uri.data() + 3, byte, 16).ptr == uri.data() + 3;
        text += escape ? static_cast<char>(byte) : uri[0];
        uri.remove_prefix(escape ? 3 : 1);
    }
    return text;
}

std::optional<std::string> dataOfUri(std::string_view uri) {
    if (!uri.starts_with("data:"))
        return std::nullopt;
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::size_t, 256> values{};
    for (std::size_t byte = 0; byte < values.size(); ++byte)
        values[byte] = digits.find(static_cast<char>(byte));

    std::string bytes;
    std::size_t bits = 0;
    int held = 0;
    for (const char letter : uri.substr(uri.find(',') + 1)) {
        if (const std::size_t value = values[static_cast<std::uint8_t>(letter)]; value < digits.size()) {
            bits = bits << 6 | value;
            held += 6;
        } else if (letter != '=' && letter != '\n' && letter != '\r') {
            throw Fault("is damaged: a buffer in it is not base64");
        }
        if (held >= 8) {
            held -= 8;
            bytes += static_cast<char>(bits >> held);
        }
    }
    return bytes;
}

} // namespace orbfill::mesh_files
