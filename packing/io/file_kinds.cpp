#include "packing/io/file_kinds.hpp"

#include "packing/io/cache.hpp"
#include "packing/io/cache_notes.hpp"
#include "packing/io/png_reader.hpp"

namespace orbfill {
namespace {

bool holdsCache(const std::filesystem::path& path) {
    try {
        if (png::Reader(path, cacheKeyword::prefix).textsSoFar().empty())
            readCache(path);
        return true;
    } catch (const AmbiguousDepth&) {
        return true;
    } catch (const Error&) {
        return false;
    }
}

} // namespace

void checkIsNoCache(const std::filesystem::path& path) {
    if (std::error_code absent; is_regular_file(path, absent) && holdsCache(path))
        throw Error("{}: this is a cache, and a picture would destroy it; give the picture another name",
                    path.string());
}

} // namespace orbfill
