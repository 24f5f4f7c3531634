#include "packing/platform/scratch_file.hpp"

#include "packing/base/error.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace orbfill::platform {

ScratchFile::ScratchFile() {
    std::string name = absolute(std::filesystem::temp_directory_path() / "orbfill-XXXXXX").string();
    descriptor_ = mkostemp(name.data(), O_CLOEXEC | O_APPEND);
    path_ = name;
    if (descriptor_ < 0)
        fail();
}

ScratchFile::~ScratchFile() {
    close(descriptor_);
    unlink(path_.c_str());
}

void ScratchFile::fail() const {
    throw Error("cannot use the temporary file {}: {}", path_.string(), std::generic_category().message(errno));
}

std::uint64_t ScratchFile::size() const {
    return file_size(path_);
}

void ScratchFile::append(std::span<const std::byte> bytes) {
    for (ssize_t done = 0; !bytes.empty(); bytes = bytes.subspan(static_cast<std::size_t>(done)))
        if (done = write(descriptor_, bytes.data(), bytes.size()); done < 0)
            fail();
}

void ScratchFile::read(std::uint64_t offset, std::span<std::byte> bytes) const {
    for (ssize_t done = 0; !bytes.empty(); bytes = bytes.subspan(static_cast<std::size_t>(done)), offset += done)
        if (done = pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset)); done <= 0)
            fail();
}

} // namespace orbfill::platform
