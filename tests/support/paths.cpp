#include "tests/support/paths.hpp"

#include "packing/platform/paths.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <fstream>
#include <random>

namespace orbfill::test {
namespace {

std::filesystem::path fromEnvironment(const char* variable, const std::filesystem::path& otherwise) {
    const char* value = std::getenv(variable);
    return platform::wholePath(value != nullptr ? value : otherwise);
}

} // namespace

std::filesystem::path sourceFolder() {
    return fromEnvironment("ORBFILL_SOURCE", SOURCE_FOLDER);
}

std::filesystem::path builtPath(const std::string& name) {
    return platform::wholePath(BUILD_FOLDER) / name;
}

std::filesystem::path programPath() {
    return fromEnvironment("ORBFILL_PROGRAM", builtPath("orbfill"));
}

std::filesystem::path sharedFolder() {
    return sourceFolder().parent_path() / "shared";
}

ScratchFolder::ScratchFolder()
    : path_(std::filesystem::temp_directory_path() / fmt::format("orbfill-test-{:08x}", std::random_device{}())) {
    std::filesystem::create_directory(path_);
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(const std::filesystem::path& name, std::string_view bytes) const {
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return path_ / name;
}

} // namespace orbfill::test
