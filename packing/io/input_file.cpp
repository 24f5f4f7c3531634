#include "packing/io/input_file.hpp"

#include "packing/base/error.hpp"

namespace orbfill {

InputFile::InputFile(const std::filesystem::path& path) : path_(path), file_(std::fopen(path.c_str(), "rb")) {
    if (!file_)
        fail();
}

std::size_t InputFile::read(std::span<char> bytes) {
    const std::size_t count = std::fread(bytes.data(), 1, bytes.size(), file_.get());
    if (std::ferror(file_.get()) != 0)
        fail();
    return count;
}

bool InputFile::endsWith(std::string_view bytes) {
    std::string last(bytes.size(), '\0');
    return std::fseek(file_.get(), -std::ssize(bytes), SEEK_END) == 0 && read(last) == last.size() && last == bytes;
}

std::uintmax_t InputFile::size() const {
    std::error_code unknown;
    const std::uintmax_t bytes = file_size(path_, unknown);
    return unknown ? 0 : bytes;
}

void InputFile::fail() const {
    const std::string cause = std::generic_category().message(errno);
    throw Error("cannot read {}: {}", path_.string(), cause);
}

} // namespace orbfill
