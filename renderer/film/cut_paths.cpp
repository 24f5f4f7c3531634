#include "renderer/film/cut_paths.hpp"

#include "renderer/parts/stage_parts.hpp"

namespace orbfill {
namespace {

constexpr std::string_view pathsPurpose = "the longest paths";
constexpr std::uint64_t pathBytes = 512;

} // namespace

void CutPaths::watch(gpu::Program& pathTracer, std::uint64_t pixels) {
    const bool mayCut = gpu::device().software;
    pixels_.reserve(pathsPurpose, (mayCut ? pixels + 1 : 1) * sizeof(glm::ivec2));
    if (mayCut)
        pixels_.fill(0, 0, sizeof(std::uint32_t));
    pathTracer.bind("CutPixels", pixels_);
}

void CutPaths::finish(const std::function<gpu::Program&()>& resumer) {
    const std::uint32_t count = gpu::device().software ? pixels_.readOne<std::uint32_t>() : 0;
    if (count == 0)
        return;
    paths_.reserve(pathsPurpose, count * pathBytes);
    gpu::Program& program = resumer().bind("CutPixels", pixels_).bind("SavedPaths", paths_).set("pathCount", count);
    for (bool resume = false; pixels_.readOne<std::uint32_t>() > 0; resume = true) {
        pixels_.fill(0, 0, sizeof(std::uint32_t));
        program.set("resume", resume).run(count);
        checkRays(program);
    }
}

} // namespace orbfill
