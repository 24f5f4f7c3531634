#include "packing/files/input_file.hpp"

#include "packing/base/error.hpp"

namespace orbfill {

InputFile::InputFile(const std::filesystem::path& path)
    : path_(path), file_(std::fopen(path.string().c_str(), "rb"), std::fclose) {
    if (!file_)
        fail();
}

std::size_t InputFile::read(std::span<char> bytes) {
    const std::size_t count = std::fread(bytes.data(), 1, bytes.size(), file_.get());
    if (std::ferror(file_.get()) != 0)
        fail();
    return count;
}

void InputFile::seek(std::uintmax_t offset) {
    if (fseeko(file_.get(), static_cast<off_t>(offset), SEEK_SET) != 0)
        fail();
}

std::string InputFile::lastBytes(std::size_t count) {
    if (size() < count)
        return {};
    std::string last(count, '\0');
    seek(size() - count);
    last.resize(read(last));
    return last;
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
