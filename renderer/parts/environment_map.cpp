#include "renderer/parts/environment_map.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace orbfill {
namespace {

struct Patch {
    float keepChance = 1;
    std::uint32_t alias = 0;
    float density = 0;
};

double polarAngle(double row, int rows) {
    return std::numbers::pi * row / rows;
}

/// The light from each patch. A border of one texel counts too, as filtering spreads a bright texel that far.
std::vector<double> patchWeights(const LoadedPicture& picture, glm::ivec2 count) {
    const glm::ivec2 size = picture.size;
    std::vector<double> weights;
    weights.reserve(static_cast<std::size_t>(count.x) * count.y);
    for (int row = 0; row < count.y; ++row)
        for (int column = 0; column < count.x; ++column) {
            const glm::ivec2 first = glm::ivec2(column, row) * size / count - 1;
            const glm::ivec2 last = glm::ivec2(column + 1, row + 1) * size / count;
            glm::dvec4 sum(0);
            for (int y = std::max(first.y, 0); y <= std::min(last.y, size.y - 1); ++y)
                for (int x = first.x; x <= last.x; ++x)
                    sum += picture.texels[static_cast<std::size_t>(y) * size.x + (x + size.x) % size.x];
            weights.push_back(((sum.r + sum.g + sum.b) / sum.a + 1e-12) * std::sin(polarAngle(row + 0.5, count.y)));
        }
    return weights;
}

/// Vose, "A linear algorithm for generating random numbers with a given distribution", 1991.
std::vector<Patch> aliasTable(std::vector<double> weights) {
    const double mean = std::accumulate(weights.begin(), weights.end(), 0.0) / static_cast<double>(weights.size());
    std::vector<Patch> patches(weights.size());
    std::vector<std::uint32_t> light;
    std::vector<std::uint32_t> heavy;
    for (std::uint32_t index = 0; index < weights.size(); ++index) {
        weights[index] /= mean;
        patches[index] = {1, index, static_cast<float>(weights[index])};
        (weights[index] < 1 ? light : heavy).push_back(index);
    }
    while (!light.empty() && !heavy.empty()) {
        const std::uint32_t taker = light.back();
        const std::uint32_t giver = heavy.back();
        light.pop_back();
        patches[taker].keepChance = static_cast<float>(weights[taker]);
        patches[taker].alias = giver;
        weights[giver] -= 1 - weights[taker];
        if (weights[giver] < 1) {
            heavy.pop_back();
            light.push_back(giver);
        }
    }
    return patches;
}

} // namespace

EnvironmentMap::EnvironmentMap(const LoadedPicture& picture) {
    texture_ = gpu::Texture("the environment", gpu::Format::Rgba32f, picture.size);
    texture_.setSampling(gpu::Filter::Linear, gpu::Wrap::Repeat);
    texture_.write(picture.texels);
    patchCount_ = glm::min(picture.size, glm::ivec2(512, 256));
    patches_ = gpu::Buffer("the environment's table", aliasTable(patchWeights(picture, patchCount_)));

    for (int row = 0; row < picture.size.y; ++row) {
        const auto first = picture.texels.begin() + static_cast<std::ptrdiff_t>(row) * picture.size.x;
        const glm::dvec3 ring(std::accumulate(first, first + picture.size.x, glm::vec4(0)) /
                              static_cast<float>(picture.size.x));
        const double top = std::cos(polarAngle(row, picture.size.y));
        const double bottom = std::cos(polarAngle(row + 1, picture.size.y));
        mean_ += ring * (top - bottom) / 2.0;
        onGround_ += ring * (std::pow(std::max(top, 0.0), 2) - std::pow(std::max(bottom, 0.0), 2));
    }
}

void EnvironmentMap::bind(gpu::Program& program) const {
    program.bind("environment", texture_).bind("Patches", patches_).set("patchCount", patchCount_);
}

} // namespace orbfill
