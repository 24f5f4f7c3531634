#pragma once

#include "packing/base/progress.hpp"

#include <cstdint>
#include <filesystem>
#include <string>

/// What the PNG reader and writer share.
namespace orbfill::png {

std::uint32_t crcOf(std::string_view bytes, std::uint32_t before = 0);

void appendNumber(std::string& bytes, std::uint32_t number);
void appendChunk(std::string& bytes, std::string_view type, std::string_view data);

/// The last bytes of a file of ours, given the CRC of all before them: a private chunk with that CRC, and IEND.
std::string sealFor(std::uint32_t crc);

/// Whether a file is still, to the byte, as we wrote it. That takes a small part of the time that decoding it would.
bool isSealed(const std::filesystem::path& path, const Progress& progress);

} // namespace orbfill::png
