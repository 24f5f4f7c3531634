#include "app/pipeline/frame_names.hpp"

#include "packing/base/error.hpp"

namespace orbfill {

void FrameRange::checkWithin(std::uint32_t frames) const {
    if (first < 1 || first > last || last > frames)
        throw Error("frames {}:{} are not a range within the sequence's 1:{}", first, last, frames);
}

void FrameRange::forEach(const Progress& progress,
                         const std::function<void(std::uint32_t, const Progress&)>& work) const {
    for (std::uint32_t frame = first; frame <= last; ++frame) {
        const Progress part = stepOf(progress, frame - first, count());
        part(0);
        work(frame, part);
    }
}

bool isNumbered(const std::filesystem::path& pattern) {
    return pattern.stem().string().find('#') != std::string::npos;
}

std::filesystem::path framePath(const std::filesystem::path& pattern, std::uint32_t frame) {
    std::string stem = pattern.stem().string() + (isNumbered(pattern) ? "" : "_####");
    const std::size_t last = stem.rfind('#');
    const std::size_t first = stem.find_last_not_of('#', last) + 1; // npos + 1 is 0
    stem.replace(first, last + 1 - first, fmt::format("{:0{}}", frame, last + 1 - first));
    return pattern.parent_path() / (stem + pattern.extension().string());
}

} // namespace orbfill
