#pragma once

#include "packing/meshes/file_cursor.hpp"

#include <glm/vec3.hpp>

#include <algorithm>

namespace orbfill::mesh_files {

/// Whether a word is this lower-case keyword, in any case.
inline bool isKeyword(std::string_view word, std::string_view keyword) {
    return std::ranges::equal(word, keyword, {},
                              [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter + 32 : letter; });
}

/// Takes the words off the front of a file's current line.
class Words {
public:
    Words(const FileCursor& file, std::string_view line) : file_(&file), rest_(line) {}

    /// Empty at the end of the line.
    std::string_view next() {
        skipBlanks();
        const std::string_view word(rest_.begin(), std::ranges::find_if(rest_, isBlank));
        rest_.remove_prefix(word.size());
        return word;
    }

    bool atEnd() {
        skipBlanks();
        return rest_.empty();
    }

    /// Throws a Fault if the next word is no number. A decimal comma is fine.
    double number();

    glm::dvec3 point() { return {number(), number(), number()}; }

private:
    static bool isBlank(char letter) { return static_cast<unsigned char>(letter) <= ' '; }

    void skipBlanks() { rest_ = {std::ranges::find_if_not(rest_, isBlank), rest_.end()}; }

    const FileCursor* file_;
    std::string_view rest_;
};

} // namespace orbfill::mesh_files
