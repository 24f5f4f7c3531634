#include "packing/shapes/container_surface.hpp"

#include "packing/spheres/sphere_set.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace orbfill {

ContainerSurface::ContainerSurface(const LayerRules& layer, Assets& assets)
    : tree_{"containerShape", NodeKind::Shape, layer.container.active()} {
    const Node& shape = *tree_.root;
    isRough_ = measureFor(shape) == Measure::FromTheSurface || holdsMesh(shape);
    if (!isMesh(shape))
        return;
    tree_.root = nullptr;
    assets.beginLoading();
    mesh_ = assets.triangles(shape.get<std::filesystem::path>("path"));
    const auto& [centre, size] = mesh_->bounds;
    const glm::dmat4 one(1);
    meshToVoxels_ = glm::translate(one, layer.grid.toVoxels(glm::dvec3(0))) *
                    glm::scale(one, glm::dvec3(1.0 / layer.grid.voxel)) * shape.transform.matrix() *
                    glm::translate(one, shape.get<bool>("centred") ? glm::dvec3(0) : centre) *
                    glm::scale(one, glm::dvec3(std::max({size.x, size.y, size.z})));
}

void ContainerSurface::define(gpu::ShaderSource& source) const {
    source.generated["chosen_foot.glsl"] = fmt::format(R"(#include "shapes/foot_on_{}.glsl")", mesh_ ? "mesh" : "tree");
}

void ContainerSurface::bind(gpu::Program& program) const {
    program.set("surfaceTolerance", isRough_ ? 0.2F : 0.008F).set("surfaceNoise", isRough_ && !mesh_ ? 0.05F : 0.002F);
    if (!mesh_)
        return;
    mesh_->bind(program);
    const double scale = glm::length(glm::dvec3(meshToVoxels_[0]));
    program.set("meshTurn", glm::mat3(glm::dmat3(meshToVoxels_) / scale));
    program.set("meshPlace", glm::vec4(glm::dvec3(meshToVoxels_[3]), scale));
}

ContainerSurface::Area ContainerSurface::area(const LayerRules& layer, Assets& assets, gpu::Program& program) const {
    const TreeProgram tree({&tree_, 1}, layer.grid, assets);
    gpu::ShaderSource source{"shapes/measure_area.comp.glsl", {}, {{"generated/trees.glsl", tree.glsl()}}};
    define(source);
    tree.bind(program.load(source));
    bind(program);
    useGrid(program, layer.grid);

    const glm::dvec3 block = glm::dvec3(layer.size) / double{layer.grid.voxel};
    const double edge = std::max(std::cbrt(block.x * block.y * block.z) / 48, 1.0);
    const glm::dvec3 regions = glm::ceil(block / edge);
    const gpu::Buffer counter("measuring the container", std::vector{glsl::BakeCounts{}});
    const auto shell = static_cast<float>(edge / 8);
    program.bind("Hits", counter)
        .set("regions", glm::ivec3(regions))
        .set("blockSize", glm::vec3(block))
        .set("shell", shell)
        .set("mayBeBuried", true);
    const double count = regions.x * regions.y * regions.z;
    const std::uint32_t invocationsPerRegion = gpu::device().software ? 1 : 16;
    runOverItems(program.set("invocationsPerRegion", invocationsPerRegion),
                 static_cast<std::uint64_t>(count) * invocationsPerRegion, assets.progress());
    const auto [exposed, buried] = counter.readOne<glsl::BakeCounts>();
    return {exposed / (64 * count) * block.x * block.y * block.z / shell * layer.grid.voxel * layer.grid.voxel,
            buried > 0};
}

} // namespace orbfill
