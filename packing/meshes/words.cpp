#include "packing/meshes/words.hpp"

#include <charconv>

namespace orbfill::mesh_files {

double Words::number() {
    double number = 0;
    const auto takeFrom = [&](std::string_view& text) {
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        const std::string_view after = text.substr(static_cast<std::size_t>(end - text.data()));
        const bool whole = error == std::errc() && (after.empty() || isBlank(after.front()));
        if (whole)
            text = after;
        return whole;
    };
    skipBlanks();
    if (takeFrom(rest_))
        return number;
    std::string word(next());
    std::ranges::replace(word, ',', '.');
    if (std::string_view plain = std::string_view(word).substr(word.starts_with('+') ? 1 : 0); !takeFrom(plain))
        file_->failAtLine("lacks a number");
    return number;
}

} // namespace orbfill::mesh_files
