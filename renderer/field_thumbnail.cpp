#include "renderer/field_thumbnail.hpp"

#include <glm/common.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace orbfill {
namespace {

constexpr std::string_view thumbnailPurpose = "a field's thumbnail";

/// A picture's middle, width and height, in the world.
struct Plane {
    glm::vec3 middle;
    glm::vec3 across;
    glm::vec3 down;
};

/// The best first: those nearer the centre, and of those the broader. Each is seen from its axis's positive side.
std::vector<Plane> planesAcross(glm::vec3 block) {
    std::array axes{2, 1, 0};
    std::stable_sort(axes.begin(), axes.end(), [&](int a, int b) { return block[a] < block[b]; });
    std::vector<Plane> planes;
    for (const float ninths : {0.F, 1.F, -1.F, 2.F, -2.F, 3.F, -3.F, 4.F, -4.F})
        for (const int axis : axes)
            planes.push_back({glm::mat3(1)[axis] * block * (ninths / 9),
                              axis == 0 ? glm::vec3(0, 0, -block.z) : glm::vec3(block.x, 0, 0),
                              axis == 1 ? glm::vec3(0, 0, block.z) : glm::vec3(0, -block.y, 0)});
    return planes;
}

void drawPlane(gpu::Program& program, const Plane& plane, const gpu::Texture& texture) {
    program.bind("thumbnail", texture).set("middle", plane.middle).set("across", plane.across).set("down", plane.down);
    program.run(texture.size());
    program.checkLoops("the field takes more steps for one point", "use fewer shapes or octaves");
}

/// How much a picture changes from pixel to pixel. Changing both ways counts for far more than streaks do, which are
/// what an image or rings look like from the side.
double detailOf(const gpu::Texture& texture) {
    const auto texels = texture.read<glm::u8vec4>();
    const std::size_t width = texture.size().x;
    double across = 0;
    double down = 0;
    for (std::size_t at = 0; at < texels.size(); ++at) {
        across += at % width > 0 ? std::abs(texels[at].g - texels[at - 1].g) : 0;
        down += at >= width ? std::abs(texels[at].g - texels[at - width].g) : 0;
    }
    return std::sqrt(across * down) + 0.02 * (across + down);
}

Plane tellingPlane(gpu::Program& program, glm::vec3 block) {
    const gpu::Texture trial(thumbnailPurpose, gpu::Format::Rgba8, glm::ivec2(24));
    const std::vector<Plane> planes = planesAcross(block);
    std::vector<double> details;
    details.reserve(planes.size());
    for (const Plane& plane : planes) {
        drawPlane(program, plane, trial);
        details.push_back(detailOf(trial));
    }
    const double enough = 0.3 * *std::max_element(details.begin(), details.end());
    return planes[std::ranges::find_if(details, [&](double detail) { return detail >= enough; }) - details.begin()];
}

} // namespace

const gpu::Texture& FieldThumbnail::draw(const Node& field, const Rules& rules, Assets& assets, int side) {
    const NamedTree trees[] = {{"thumbnailField", NodeKind::Field, &field}};
    const TreeProgram tree(trees, gridOf(rules), assets);
    tree.bind(program_.load({"render/field_thumbnail.comp.glsl", {}, {{"thumbnail_field.glsl", tree.glsl()}}}));

    const Plane plane = tellingPlane(program_, rules.size);
    const glm::vec2 lengths(glm::length(plane.across), glm::length(plane.down));
    const glm::ivec2 size = glm::round(lengths * static_cast<float>(side) / std::max(lengths.x, lengths.y));
    texture_.resize(thumbnailPurpose, gpu::Format::Rgba8, glm::max(size, 1), gpu::Filter::Linear);
    drawPlane(program_, plane, texture_);
    return texture_;
}

} // namespace orbfill
