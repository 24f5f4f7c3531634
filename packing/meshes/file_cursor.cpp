#include "packing/meshes/file_cursor.hpp"

#include <algorithm>
#include <cstring>

namespace orbfill::mesh_files {

FileCursor::FileCursor(const std::filesystem::path& path, Progress progress)
    : file_(path), progress_(std::move(progress)), size_(file_.size()) {
    if (size_ > maxFileBytes)
        throw Fault("is past the limit of {} GB", maxFileBytes / 1'000'000'000);
    if (peek(1).empty())
        throw Fault("is empty");
}

void FileCursor::load(std::size_t count) {
    constexpr std::uintmax_t chunkBytes = 1 << 18;
    if (loaded_ == size_)
        return;
    buffer_.erase(0, at_);
    at_ = 0;
    buffer_.reserve(std::min<std::uintmax_t>(count + chunkBytes, size_));
    while (buffer_.size() < count && loaded_ < size_) {
        const std::size_t wanted = std::min(chunkBytes, size_ - loaded_);
        buffer_.resize(buffer_.size() + wanted);
        if (file_.read(std::span(buffer_).last(wanted)) < wanted)
            throw Fault("changed while it was read");
        loaded_ += wanted;
        progress_(static_cast<double>(loaded_) / static_cast<double>(size_));
    }
}

void FileCursor::skipByteOrderMark() {
    if (peek(2) == "\xff\xfe" || peek(2) == "\xfe\xff")
        throw Fault("is UTF-16 text: save it as UTF-8");
    if (peek(3) == "\xef\xbb\xbf")
        take(3);
}

std::optional<std::string_view> FileCursor::line() {
    if (peek(1).empty())
        return std::nullopt;
    // This also stops at a zero byte: the one after the buffer, or one that pads the file.
    std::size_t length = std::strcspn(&buffer_[at_], "\r\n");
    while (at_ + length + 2 > buffer_.size() && loaded_ < size_) {
        load(length + 2);
        length += std::strcspn(&buffer_[at_ + length], "\r\n");
    }
    const std::string_view rest = std::string_view(buffer_).substr(at_);
    unfinished_ = buffer_[at_ + length] == '\0';
    at_ += std::min(rest.size(), length + (rest.substr(length).starts_with("\r\n") ? 2 : 1));
    ++lineNumber_;
    return rest.substr(0, length);
}

void FileCursor::failAtLine(std::string_view cause) const {
    if (unfinished_)
        throw Fault("is truncated: it ends within line {}", lineNumber_);
    throw Fault("is damaged: line {} {}", lineNumber_, cause);
}

} // namespace orbfill::mesh_files
