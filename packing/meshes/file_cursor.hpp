#pragma once

#include "packing/base/progress.hpp"
#include "packing/files/input_file.hpp"
#include "packing/meshes/fault.hpp"

#include <optional>

namespace orbfill::mesh_files {

constexpr std::uintmax_t maxFileBytes = 2'000'000'000;

/// Goes through a file by bytes or lines, and loads it only as far as it has come, so that a header can be judged
/// first. A view that it gives lasts until the next call.
class FileCursor {
public:
    /// Throws a Fault if the file is empty or past the limit.
    FileCursor(const std::filesystem::path& path, Progress progress);

    std::uintmax_t size() const { return size_; }

    /// Fewer than `count` only at the end of the file.
    std::string_view peek(std::size_t count) {
        if (buffer_.size() - at_ < count)
            load(count);
        return std::string_view(buffer_).substr(at_, count);
    }

    std::string_view take(std::size_t count) {
        const std::string_view bytes = peek(count);
        if (bytes.size() < count)
            throw Fault("is truncated");
        at_ += count;
        return bytes;
    }

    void skipByteOrderMark();

    /// Without its ending, which is LF, CR LF or CR. Nothing at the end of the file.
    std::optional<std::string_view> line();

    /// Whether the file ended within the last line.
    bool lineIsUnfinished() const { return unfinished_; }

    /// Blames the last line, or a cut if the file ended within it.
    [[noreturn]] void failAtLine(std::string_view cause) const;

private:
    void load(std::size_t count);

    InputFile file_;
    Progress progress_;
    std::uintmax_t size_;
    std::uintmax_t loaded_ = 0;
    std::string buffer_;
    std::size_t at_ = 0;
    std::size_t lineNumber_ = 0;
    bool unfinished_ = false;
};

} // namespace orbfill::mesh_files
