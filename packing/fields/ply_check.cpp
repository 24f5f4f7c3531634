#include "packing/fields/ply_check.hpp"

#include <algorithm>
#include <cstdint>
#include <sstream>
#include <vector>

namespace orbfill {
namespace {

struct Property {
    std::size_t countBytes; ///< 0 unless it is a list
    std::size_t itemBytes;
};

struct Element {
    std::uint64_t count = 0;
    std::vector<Property> properties;
};

std::size_t bytesOf(std::string_view type) {
    if (type.ends_with("char") || type.ends_with("8"))
        return 1;
    if (type.ends_with("short") || type.ends_with("16"))
        return 2;
    return type == "double" || type.ends_with("64") ? 8 : 4;
}

/// Takes numbers off the front of a PLY file's body.
class Body {
public:
    Body(std::string_view bytes, std::string_view format) : rest_(bytes), format_(format) {}

    bool skip(const Property& property) {
        for (std::uint64_t left = property.countBytes > 0 ? take(property.countBytes) : 1; left > 0 && whole_; --left)
            take(property.itemBytes);
        return whole_;
    }

private:
    /// The value is right only for a count.
    std::uint64_t take(std::size_t bytes) {
        constexpr std::string_view blanks = " \t\r\n";
        const bool text = format_ == "ascii";
        if (text) {
            rest_.remove_prefix(std::min(rest_.find_first_not_of(blanks), rest_.size()));
            bytes = std::min(rest_.find_first_of(blanks), rest_.size());
        }
        whole_ = whole_ && bytes > 0 && bytes <= rest_.size();
        std::uint64_t value = 0;
        for (std::size_t at = 0; whole_ && at < bytes; ++at) {
            const auto byte = static_cast<std::uint8_t>(rest_[format_ == "binary_little_endian" ? bytes - 1 - at : at]);
            value = text ? value * 10 + (byte - '0') : value << 8 | byte;
        }
        rest_.remove_prefix(std::min(bytes, rest_.size()));
        return value;
    }

    std::string_view rest_;
    std::string_view format_;
    bool whole_ = true;
};

} // namespace

bool isWholePly(std::string_view file) {
    const std::size_t headerEnd = file.find('\n', file.find("end_header"));
    if (headerEnd == std::string_view::npos)
        return false;
    std::istringstream header{std::string(file.substr(0, headerEnd))};
    std::string format;
    std::vector<Element> elements;
    for (std::string line; std::getline(header, line);) {
        std::istringstream words(line);
        std::string keyword, first, countType, itemType;
        words >> keyword >> first;
        if (keyword == "format")
            format = first;
        else if (keyword == "element")
            words >> elements.emplace_back().count;
        else if (keyword == "property" && !elements.empty() && words >> countType)
            elements.back().properties.push_back(first == "list" && words >> itemType
                                                     ? Property{bytesOf(countType), bytesOf(itemType)}
                                                     : Property{0, bytesOf(first)});
    }
    Body body(file.substr(headerEnd + 1), format);
    for (const Element& element : elements) {
        if (element.count > file.size())
            return false;
        for (std::uint64_t index = 0; index < element.count; ++index)
            for (const Property& property : element.properties)
                if (!body.skip(property))
                    return false;
    }
    return true;
}

} // namespace orbfill
