#pragma once

#include <filesystem>

namespace orbfill::test {

/// The checkout. ORBFILL_SOURCE overrides it, for tests that run on another machine than they were built on.
std::filesystem::path sourceFolder();

/// Of something that the build made.
std::filesystem::path builtPath(const std::string& name);

/// The built `orbfill`. ORBFILL_PROGRAM overrides it.
std::filesystem::path programPath();

/// The `shared` folder beside the checkout, which holds real files from other programs. Only tests tagged "[.outside]"
/// may need it: they run apart, and count as skipped where it is absent.
std::filesystem::path sharedFolder();

/// An empty folder that is removed with its owner.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }
    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;

private:
    std::filesystem::path path_;
};

} // namespace orbfill::test
