#include "packing/platform/staged_file.hpp"

#include "packing/base/error.hpp"

#include <random>

namespace orbfill::platform {

std::filesystem::path StagedFile::freshTemporary() const {
    std::random_device random;
    return target_.parent_path() / fmt::format(".orbfill-{:08x}{:08x}.part", random(), random());
}

void StagedFile::fail(std::error_code cause) const {
    throw Error("cannot write {}: {}", name_,
                cause == std::errc::no_such_file_or_directory ? "its folder does not exist" : cause.message());
}

} // namespace orbfill::platform
