#include "packing/platform/staged_file.hpp"

#include "packing/base/error.hpp"
#include "packing/platform/paths.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

namespace orbfill::platform {
namespace {

std::string linkTo(int descriptor) {
    return fmt::format("/proc/self/fd/{}", descriptor);
}

} // namespace

void StagedFile::fail() const {
    fail({errno, std::generic_category()});
}

StagedFile::StagedFile(const std::filesystem::path& target) : name_(target.string()) {
    std::error_code nowhere;
    if (target_ = absolute(target, nowhere); nowhere)
        fail(nowhere);
    // A limit on file size should fail the write, like a full disk, and not end the process.
    std::signal(SIGXFSZ, SIG_IGN);

    struct stat old {};
    const bool exists = stat(target_.c_str(), &old) == 0;
    inPlace_ = exists && !S_ISREG(old.st_mode);
    if (exists && faccessat(AT_FDCWD, target_.c_str(), W_OK, AT_EACCESS) != 0)
        fail();
    if (inPlace_)
        descriptor_ = open(target_.c_str(), O_WRONLY | O_CLOEXEC);
    else
        stage();
    if (descriptor_ < 0)
        fail();
    if (exists && !inPlace_) {
        // Only root may give a file away and some file systems have no permissions; neither should stop a save.
        [[maybe_unused]] const int owned = fchown(descriptor_, geteuid() == 0 ? old.st_uid : geteuid(), old.st_gid);
        fchmod(descriptor_, old.st_mode & ACCESSPERMS);
    }
}

void StagedFile::stage() {
    target_ = followLinks(target_);
    if (std::error_code openWillTell; is_symlink(target_, openWillTell))
        fail(std::make_error_code(std::errc::too_many_symbolic_link_levels));
    if (access("/proc/self/fd", X_OK) == 0)
        descriptor_ = open(target_.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, DEFFILEMODE);
    if (descriptor_ >= 0)
        return;
    temporary_ = freshTemporary();
    descriptor_ = open(temporary_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, DEFFILEMODE);
}

StagedFile::~StagedFile() {
    if (descriptor_ >= 0)
        close(descriptor_);
    if (!temporary_.empty())
        unlink(temporary_.c_str());
}

void StagedFile::write(std::string_view bytes) {
    const bool large = bytes.size() >= 65536;
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written >= 0)
            bytes.remove_prefix(static_cast<std::size_t>(written));
        else if (errno != EINTR)
            fail();
    }
    // The disk works while the rest is made, which leaves little for commit() to wait for.
    if (large && !inPlace_)
        sync_file_range(descriptor_, 0, 0, SYNC_FILE_RANGE_WRITE);
}

void StagedFile::overwrite(std::uint64_t offset, std::string_view bytes) {
    if (lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET) < 0)
        fail();
    write(bytes);
    if (lseek(descriptor_, 0, SEEK_END) < 0)
        fail();
}

void StagedFile::commit() {
    if (inPlace_)
        return;
    if (fdatasync(descriptor_) != 0 && errno != EINVAL)
        fail();
    if (temporary_.empty()) {
        const auto name = freshTemporary();
        if (linkat(AT_FDCWD, linkTo(descriptor_).c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) != 0)
            fail();
        temporary_ = name;
    }
    if (rename(temporary_.c_str(), target_.c_str()) != 0)
        fail();
    temporary_.clear();
}

} // namespace orbfill::platform
