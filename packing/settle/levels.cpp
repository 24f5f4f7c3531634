#include "packing/settle/levels.hpp"

#include "shaders/settle/records.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace orbfill {

Levels::Levels(glm::vec3 block, glm::vec2 moving, std::span<const float> pinSizes) : block_(block) {
    // The shader may round a size to either side of a boundary.
    constexpr float rounding = 1.0001F;
    const float least = pinSizes.empty() ? moving.x : std::min(moving.x, std::ranges::min(pinSizes));
    // The largest that move just fill their level, whose cells are then no larger than they need be.
    firstSize_ = moving.y * rounding * rounding;
    while (firstSize_ * rounding > least)
        firstSize_ /= 2;
    const auto levelOf = [this](float size) {
        return static_cast<std::size_t>(std::clamp(std::ilogb(size / firstSize_), 0, glsl::mostLevels - 1));
    };
    const auto hold = [&](float from, float to) {
        const std::size_t last = levelOf(to * rounding);
        largest_.resize(std::max(largest_.size(), last + 1));
        for (std::size_t level = levelOf(from / rounding); level <= last; ++level)
            largest_[level] =
                std::max(largest_[level], level == last ? to : std::ldexp(2 * firstSize_, static_cast<int>(level)));
    };
    hold(moving.x, moving.y);
    for (const float size : pinSizes)
        hold(size, size);
    needsPushes_ = levelOf(moving.y * rounding) > 0;
}

glm::vec3 Levels::cellCount(float largest, float skin) const {
    return largest > 0 ? glm::max(glm::floor(block_ / ((2 + skin) * largest)), 1.0F) : glm::vec3(0);
}

std::uint64_t Levels::cells(float skin) const {
    std::uint64_t total = 0;
    for (const float largest : largest_) {
        const glm::u64vec3 count = cellCount(largest, skin);
        total += count.x * count.y * count.z;
    }
    return total;
}

void Levels::bind(gpu::Program& program, float skin) const {
    std::vector<glm::vec4> levels;
    levels.reserve(largest_.size());
    for (const float largest : largest_)
        levels.emplace_back(cellCount(largest, skin), largest);
    program.set("levels", levels).set("levelCount", static_cast<int>(levels.size()));
    program.set("firstLevelSize", firstSize_).set("blockSize", block_).set("skin", skin);
}

} // namespace orbfill
