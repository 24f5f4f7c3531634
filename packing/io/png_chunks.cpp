#include "packing/io/png_chunks.hpp"

#include "packing/io/png_format.hpp"

#include <isa-l/crc.h>

#include <array>

namespace orbfill::png {

std::uint32_t numberAt(std::string_view bytes, std::size_t offset) {
    std::uint32_t number = 0;
    for (const char byte : bytes.substr(offset, 4))
        number = number << 8 | static_cast<std::uint8_t>(byte);
    return number;
}

Chunks::Chunks(const std::filesystem::path& path) : path_(path), file_(path), buffer_(1 << 18) {
    std::string first(signature.size(), '\0');
    first.resize(file_.read(first));
    if (first.empty())
        throw Error("{} is empty", path_.string());
    if (!signature.starts_with(first))
        throw Error("{} is not a cache: it does not start as a PNG file does", path_.string());
    start();
}

Error Chunks::damaged(std::string_view how) const {
    return Error("{} is damaged: {}", path_.string(), how);
}

void Chunks::readExactly(std::span<char> bytes) {
    if (file_.read(bytes) == bytes.size())
        return;
    if (file_.endsWith("IEND\xae\x42\x60\x82"))
        throw damaged("a chunk's length runs past the end of the file");
    throw Error("{} is truncated: its end is missing", path_.string());
}

std::uint32_t Chunks::readNumber() {
    std::array<char, 4> bytes{};
    readExactly(bytes);
    return numberAt({bytes.data(), bytes.size()}, 0);
}

void Chunks::checksum(std::span<const char> bytes) {
    crc_ = crc32_gzip_refl(crc_, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

void Chunks::start() {
    bytesLeft_ = readNumber();
    if (bytesLeft_ > maxNumber)
        throw damaged("a chunk has an impossible length");
    readExactly(type_);
    crc_ = 0;
    checked_ = false;
    checksum(type_);
}

std::span<char> Chunks::readSome() {
    const auto part = std::span(buffer_).first(std::min<std::size_t>(bytesLeft_, buffer_.size()));
    readExactly(part);
    checksum(part);
    bytesLeft_ -= static_cast<std::uint32_t>(part.size());
    if (bytesLeft_ == 0 && !checked_ && readNumber() != crc_)
        throw damaged("a chunk fails its checksum");
    checked_ = bytesLeft_ == 0;
    return part;
}

std::string Chunks::readAll(std::size_t maxBytes) {
    if (bytesLeft_ > maxBytes)
        throw damaged("a chunk is too long for its kind");
    std::string data;
    for (auto part = readSome(); !part.empty(); part = readSome())
        data.append(part.data(), part.size());
    return data;
}

void Chunks::next() {
    while (!checked_)
        readSome();
    start();
}

} // namespace orbfill::png
