#include "tests/bench/packer_baselines.hpp"

#ifdef HAVE_OPENVDB
#include "tests/bench/bench.hpp"

#include <openvdb/tools/MeshToVolume.h>
#include <openvdb/tools/VolumeToSpheres.h>

#include <numbers>
#endif

namespace orbfill::bench {

#ifdef HAVE_OPENVDB
std::optional<BaselineRun> runOpenVdb(const Rules& rules) {
    openvdb::initialize();
    const openvdb::math::BBox<openvdb::Vec3s> block({0, 0, 0}, {rules.size.x, rules.size.y, rules.size.z});
    const auto volume = openvdb::tools::createLevelSetBox<openvdb::FloatGrid>(
        block, *openvdb::math::Transform::createLinearTransform());
    constexpr int mostSpheres = 1000000;
    constexpr int candidates = 1000000;
    std::vector<openvdb::Vec4s> spheres;
    BaselineRun run;
    run.seconds = onceSeconds([&] {
        openvdb::tools::fillWithSpheres(*volume, spheres, {1, mostSpheres}, false, rules.radius.min, rules.radius.max,
                                        0, candidates);
    });
    run.spheres = spheres.size();
    for (const openvdb::Vec4s& sphere : spheres)
        run.fill += 4 * std::numbers::pi / 3 * std::pow(sphere.w(), 3) / block.volume();
    return run;
}
#else
std::optional<BaselineRun> runOpenVdb(const Rules& /*rules*/) {
    return std::nullopt;
}
#endif

} // namespace orbfill::bench
