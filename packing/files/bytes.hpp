#pragma once

#include <bit>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <string>

namespace orbfill {

static_assert(std::endian::native == std::endian::little, "binary files are written as their values lie in memory");

/// Appends values as they lie in memory.
template <class... Values>
void appendBytes(std::string& bytes, const Values&... values) {
    static_assert((std::is_trivially_copyable_v<Values> && ...));
    char record[(sizeof values + ...)];
    char* end = record;
    ((std::memcpy(end, &values, sizeof values), end += sizeof values), ...);
    bytes.append(record, sizeof record);
}

template <class... Values>
std::string bytesOf(const Values&... values) {
    std::string bytes;
    appendBytes(bytes, values...);
    return bytes;
}

/// Appends the numbers with `separator` between them, in the fewest digits that give each back, whatever the locale.
template <class... Numbers>
void appendNumbers(std::string& text, char separator, Numbers... numbers) {
    constexpr std::size_t longestNumber = 24;
    char line[sizeof...(Numbers) * (longestNumber + 1)];
    char* end = line;
    ((end = std::to_chars(end, end + longestNumber, numbers).ptr, *end++ = separator), ...);
    text.append(line, static_cast<std::size_t>(end - line) - 1);
}

} // namespace orbfill
