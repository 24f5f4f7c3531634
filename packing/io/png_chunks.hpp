#pragma once

#include "packing/base/error.hpp"
#include "packing/io/input_file.hpp"

#include <vector>

namespace orbfill::png {

std::uint32_t numberAt(std::string_view bytes, std::size_t offset);

/// Walks the chunks of a PNG file and checks each one's CRC. It takes memory only for bytes that are really there.
class Chunks {
public:
    /// Starts at the first chunk.
    explicit Chunks(const std::filesystem::path& path);

    std::string_view type() const { return type_; }

    /// The next part of this chunk, valid until the next call; empty at its end.
    std::span<char> readSome();

    /// The rest of this chunk, once its CRC has been checked.
    std::string readAll(std::size_t maxBytes);

    /// Skips what is left of this chunk.
    void next();

    Error damaged(std::string_view how) const;

private:
    void start();
    void readExactly(std::span<char> bytes);
    std::uint32_t readNumber();
    void checksum(std::span<const char> bytes);

    std::filesystem::path path_;
    InputFile file_;
    std::vector<char> buffer_;
    std::string type_ = "????";
    std::uint32_t bytesLeft_ = 0;
    std::uint32_t crc_ = 0;
    bool checked_ = false;
};

} // namespace orbfill::png
