#include "packing/cache/cache.hpp"

#include "packing/cache/cache_voxel.hpp"
#include "packing/cache/seed_grid.hpp"
#include "packing/files/atomic_file.hpp"
#include "packing/spheres/audit.hpp"
#include "packing/spheres/seed.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/png_files.hpp"

#include <glm/geometric.hpp>

#include <bit>
#include <random>

namespace orbfill {
namespace {

using test::overlappingSpheres;
using test::packByLoop;
using test::RgbaImage;

/// A cache in a scratch folder, to save again in other ways.
struct WrittenCache {
    explicit WrittenCache(Packing written, const Scene& scene = {}) : packing(std::move(written)) {
        writeCache(path, SphereSet(packing), scene);
    }

    RgbaImage image() const { return test::readWithLibpng(path); }
    RgbaImage stripped() const { return test::readWithStb(path); }

    Cache resaved(const RgbaImage& changed, const test::PngOptions& options = {}, std::optional<int> depth = {}) const {
        test::writeWithLibpng(folder / "other.png", changed, options);
        return readCache(folder / "other.png", depth);
    }

    test::ScratchFolder folder;
    std::filesystem::path path = folder / "càche one.PNG";
    Packing packing;
};

double signedDistance(glm::dvec3 point, const Sphere& sphere) {
    return glm::distance(point, sphere.centre) - sphere.radius;
}

CacheVoxel sphereAt(const RgbaImage& image, std::size_t voxel) {
    return {std::bit_cast<float>(image.pixels[2 * voxel]), image.pixels[2 * voxel + 1]};
}

/// Of the voxels at every `step`, those that name no sphere though one is near, or not the nearest.
int countWrongVoxels(const RgbaImage& image, const Packing& packing, std::size_t step = 1) {
    const glm::ivec3 extent = packing.grid.extent;
    int wrong = 0;
    for (std::size_t voxel = 0; voxel < packing.grid.voxelCount(); voxel += step) {
        const glm::dvec3 centre =
            glm::dvec3(glm::uvec3(voxel % extent.x, voxel / extent.x % extent.y, voxel / extent.x / extent.y)) + 0.5;
        double nearest = 1e9;
        for (const Sphere& sphere : packing.spheres)
            nearest = std::min(nearest, signedDistance(centre, sphere));
        const CacheVoxel named = sphereAt(image, voxel);
        const bool right = named.seed == 0
                               ? nearest > 1.99
                               : std::abs(signedDistance(centre, sphereAtSeed(named.seed, named.radius, packing.grid)) -
                                          nearest) < 0.002;
        wrong += right ? 0 : 1;
    }
    return wrong;
}

std::size_t firstNamedVoxel(const RgbaImage& image, std::size_t from) {
    while (sphereAt(image, from - 1).seed == 0 || sphereAt(image, from) != sphereAt(image, from - 1))
        ++from;
    return from;
}

TEST_CASE("every voxel of a cache names the nearest sphere", "[files][cache]") {
    const auto extent = GENERATE(glm::ivec3(41, 30, 23), glm::ivec3(11, 11, 11), glm::ivec3(16, 67, 14));
    const WrittenCache cache(packByLoop(extent, GENERATE(6, 3000), 7));
    const RgbaImage image = cache.image();
    REQUIRE(image.width == 2U * extent.x);
    REQUIRE(image.height == 1U * extent.y * extent.z);
    CHECK(countWrongVoxels(image, cache.packing) == 0);
    CHECK(image.pixels == cache.stripped().pixels);
    CHECK(image.texts.size() == 2); // the pixels alone hold the spheres
    CHECK(readCache(cache.path).packing == cache.packing);
}

TEST_CASE("bands cover a grid in the order of its rows", "[files][cache]") {
    const auto extent = GENERATE(glm::ivec3(11), glm::ivec3(650, 370, 74), glm::ivec3(65536, 1001, 11));
    std::int64_t row = 0;
    for (const VoxelBox& band : SeedGrid::bands(extent)) {
        REQUIRE(band.origin.y + std::int64_t{extent.y} * band.origin.z == row);
        REQUIRE((band.size.z == 1 || band.size.y == extent.y));
        row += std::int64_t{band.size.y} * band.size.z;
    }
    CHECK(row == std::int64_t{extent.y} * extent.z);
}

TEST_CASE("any box of the seed grid matches the whole", "[files][cache]") {
    const SphereSet spheres(packByLoop({40, 36, 20}, 2000, 5));
    SeedGrid grid;
    const auto whole = grid.compute(spheres, {{0, 0, 0}, {40, 36, 20}}).read<std::uint32_t>(std::size_t{40} * 36 * 20);
    const auto part = grid.compute(spheres, {{7, 9, 6}, {20, 13, 3}}).read<std::uint32_t>(std::size_t{20} * 13 * 3);
    for (std::size_t at = 0; at < part.size(); ++at)
        REQUIRE(part[at] == whole[7 + at % 20 + 40 * (9 + at / 20 % 13 + 36 * (6 + at / 20 / 13))]);
}

TEST_CASE("a cache gives back its scene, its grid and the order of pins and darts", "[files][cache]") {
    Packing packing = packByLoop({50, 40, 30}, 3000, 6);
    packing.grid.voxel = 0.1F / 3;
    std::reverse(packing.spheres.begin(), packing.spheres.begin() + 9);
    Scene scene;
    scene.rules.pinned = {{.name = "pâle \"moon\""}};
    scene.rules.seed = GENERATE(1, 77);
    scene.look.camera.yaw = 12.345F;
    const WrittenCache cache(packing, scene);
    for (const Cache& read : {readCache(cache.path), cache.resaved(cache.image()),
                              cache.resaved(cache.image(), {.deflatedTextLast = true})}) {
        CHECK(read.packing == packing);
        CHECK(read.scene == scene);
    }
    RgbaImage unlisted = cache.image();
    unlisted.chunks.clear();
    const std::vector<Sphere> reordered = cache.resaved(unlisted).packing.spheres;
    CHECK(std::is_permutation(reordered.begin(), reordered.end(), packing.spheres.begin(), packing.spheres.end()));
    CHECK_THROWS_WITH(readCache(cache.path, 15), ContainsSubstring("records a depth of 30"));
}

TEST_CASE("spheres buried in others, and no spheres at all, survive a cache", "[files][cache]") {
    const WrittenCache cache(overlappingSpheres({24, 22, 20}, GENERATE(0, 1500), 1));
    CHECK(readCache(cache.path).packing == cache.packing);
    CHECK(cache.resaved(cache.image()).packing == cache.packing);
}

TEST_CASE("spheres with centres of their own come back exactly, and the pixels draw each within itself",
          "[files][cache]") {
    // All touch, and lie in one thin slab across x so that the search for seeds is short. One is too small to draw.
    Packing packing{.grid = {.extent = {1010, 40, 30}}};
    for (const Sphere& dart : packByLoop({11, 40, 30}, 3000, 4).spheres)
        packing.spheres.push_back({dart.centre + glm::dvec3(495.1, 0, 0), dart.radius, dart.seed, dart.seed % 3});
    packing.spheres.push_back({{520, 20, 15}, 0.3, 1});
    packing.spheres.push_back(sphereAtSeed(2, 1.5F, packing.grid));
    const WrittenCache cache(packing);
    CHECK(readCache(cache.path).packing == packing);
    CHECK(cache.resaved(cache.image()).packing == packing);

    const Packing drawn = cache.resaved(cache.stripped()).packing;
    CHECK(drawn.spheres.size() == packing.spheres.size() - 1);
    CHECK(audit(drawn).worstOverlap < 1e-6);
    CHECK(countWrongVoxels(cache.image(), drawn, 7) == 0);
    for (const Sphere& sphere : drawn.spheres) {
        const Sphere& exact = *std::ranges::min_element(
            packing.spheres, {}, [&](const Sphere& each) { return signedDistance(sphere.centre, each); });
        REQUIRE(signedDistance(sphere.centre, exact) + sphere.radius < 1e-6);
        REQUIRE(sphere.radius > exact.radius - 0.15);
    }

    RgbaImage image = cache.image();
    image.chunks.at(0).second[9] ^= 1;
    CHECK_THROWS_WITH(cache.resaved(image), ContainsSubstring("its list of spheres fails its checksum"));
    image.chunks.clear();
    CHECK_THAT(cache.resaved(image).warnings.at(0), ContainsSubstring("has lost its exact list"));
    CHECK(!cache.resaved(image).exact);
    image.texts.at(0).second.replace(0, 13, R"({"version": 4)");
    CHECK_THROWS_WITH(cache.resaved(image), ContainsSubstring("needs a newer Orbfill"));
}

TEST_CASE("a grid of more than a million rows round-trips", "[files][cache]") {
    const WrittenCache cache(packByLoop({16, 1030, 1030}, 300, 30));
    CHECK(readCache(cache.path).packing == cache.packing);
    CHECK(countWrongVoxels(cache.image(), cache.packing, 1009) == 0);
}

TEST_CASE("a cache stays readable after an optimiser", "[files][cache]") {
    const WrittenCache cache(packByLoop({60, 48, 60}, 2000, 8));
    for (int filter = -1; filter <= 4; ++filter) {
        const Cache read = cache.resaved(cache.stripped(), {.filter = filter});
        CHECK(read.packing == cache.packing);
        CHECK_FALSE(read.scene);
    }
    for (const std::uint32_t darts : {0, 1, 5, 100}) {
        const WrittenCache few(packByLoop({37, 30, 24}, darts, 6));
        CHECK(few.resaved(few.image(), {.filter = 4, .palette = true}).packing == few.packing);
    }
}

TEST_CASE("the depth of a stripped cache is worked out, even from one sphere", "[files][cache]") {
    const auto extent = GENERATE(glm::ivec3(30, 24, 60), glm::ivec3(30, 60, 24), glm::ivec3(20, 32, 33));
    const WrittenCache cache(packByLoop(extent, GENERATE(1, 2, 500), 5));
    CHECK(cache.resaved(cache.stripped()).packing == cache.packing);
    CHECK_THROWS_WITH(cache.resaved(cache.stripped(), {}, 12), ContainsSubstring("does not fit a depth of 12"));
}

TEST_CASE("an ambiguous depth is asked for", "[files][cache]") {
    const WrittenCache cache({.grid = {.extent = {12, 12, 24}}, .spheres = {sphereAtSeed(7, 40, {{12, 12, 24}})}});
    try {
        cache.resaved(cache.stripped());
        FAIL("one sphere that fills the grid fits every depth");
    } catch (const AmbiguousDepth& error) {
        CHECK(error.candidates() == std::vector{12, 16, 18, 24});
        CHECK_THAT(error.what(), ContainsSubstring("--depth"));
    }
    CHECK(cache.resaved(cache.stripped(), {}, 24).packing == cache.packing);
}

TEST_CASE("a cache cut at any length, or with any bit flipped, is refused", "[files][cache]") {
    const WrittenCache cache(packByLoop({12, 12, 12}, 4, 2));
    const std::string whole = readFile(cache.path, 1 << 20);
    const auto complaint = [&](const std::string& bytes) -> std::string {
        std::filesystem::remove(cache.folder / "bad.png"); // to write over a file waits for the disk
        try {
            readCache(cache.folder.write("bad.png", bytes));
            return "none";
        } catch (const Error& error) {
            return error.what();
        }
    };
    for (std::size_t length = 1; length < whole.size(); ++length)
        REQUIRE_THAT(complaint(whole.substr(0, length)), ContainsSubstring("bad.png is truncated"));
    for (std::size_t byte = 0; byte < whole.size(); ++byte) {
        std::string flipped = whole;
        flipped[byte] = static_cast<char>(flipped[byte] ^ 1 << byte % 8);
        REQUIRE_THAT(complaint(flipped),
                     ContainsSubstring(byte < 8 ? "does not start as a PNG" : "bad.png is damaged"));
    }
    CHECK_THAT(complaint(""), ContainsSubstring("is empty"));
}

TEST_CASE("changed pixels in a sound PNG are refused", "[files][cache]") {
    const WrittenCache cache(packByLoop({64, 60, 50}, 4000, 6));
    RgbaImage image = GENERATE(true, false) ? cache.image() : cache.stripped();
    const std::size_t voxel = firstNamedVoxel(image, 40000);
    const auto withRadius = [&](float radius) {
        RgbaImage changed = image;
        changed.pixels[2 * voxel] = std::bit_cast<std::uint32_t>(radius);
        return cache.resaved(changed);
    };
    CHECK_THROWS_WITH(withRadius(NAN), ContainsSubstring("is not finite"));
    CHECK_THROWS_WITH(withRadius(-INFINITY), ContainsSubstring("is not finite"));
    CHECK_THROWS_WITH(withRadius(-2), ContainsSubstring("no sphere can have"));
    CHECK_THROWS_WITH(withRadius(1e30F), ContainsSubstring("no sphere can have"));
    CHECK_THROWS_WITH(withRadius(2.125F), ContainsSubstring("another radius elsewhere"));
    CHECK_THROWS_WITH(cache.resaved(image, {.interlaced = true}), ContainsSubstring("interlaced"));

    RgbaImage cropped = image;
    cropped.width -= 8;
    CHECK_THROWS_AS(cache.resaved(cropped), Error);

    image.pixels[2 * voxel + 1] ^= 1 << 9;
    CHECK_THROWS_WITH(cache.resaved(image), ContainsSubstring("is damaged"));
}

TEST_CASE("the radius of a voxel with no seed does not matter", "[files][cache]") {
    const WrittenCache cache(packByLoop({30, 30, 30}, 50, 4));
    RgbaImage image = cache.stripped();
    for (std::size_t pixel = 0; pixel < image.pixels.size(); pixel += 2)
        if (image.pixels[pixel + 1] == 0)
            image.pixels[pixel] = ~static_cast<std::uint32_t>(pixel);
    CHECK(cache.resaved(image).packing == cache.packing);
}

TEST_CASE("ordinary pictures are told from caches", "[files][cache]") {
    const WrittenCache cache({});
    std::mt19937 random(3);
    const auto picture = [&](std::uint32_t keep, std::uint32_t set) {
        RgbaImage image{320, 240, std::vector<std::uint32_t>(std::size_t{320} * 240)};
        for (std::uint32_t& pixel : image.pixels)
            pixel = (static_cast<std::uint32_t>(random()) & keep) | set;
        return image;
    };
    const auto ordinary = ContainsSubstring("is an ordinary picture");
    CHECK_THROWS_WITH(cache.resaved(picture(~0U, 0xff000000)), ordinary);
    CHECK_THROWS_AS(cache.resaved(picture(~0U, 0)), NotACache);
    CHECK_THROWS_WITH(cache.resaved(picture(0, 0xffffffff)), ordinary);
    CHECK_THROWS_WITH(cache.resaved(picture(0xffffff, 0x40000000)), ordinary);
    CHECK_THROWS_WITH(cache.resaved(picture(~0U, 0), {.dropAlpha = true}), ordinary);
    CHECK_THROWS_WITH(cache.resaved(picture(0, 0)), ContainsSubstring("is blank"));
}

TEST_CASE("a header that claims an enormous size is refused", "[files][cache]") {
    const WrittenCache cache({});
    test::writeWithLibpng(cache.path, cache.image());
    const auto withHeader = [&](std::string_view sizesAndCrc) {
        std::string bytes = readFile(cache.path, 1 << 20);
        bytes.replace(16, sizesAndCrc.size(), sizesAndCrc);
        return readCache(cache.folder.write("huge.png", bytes));
    };
    using namespace std::string_view_literals;
    CHECK_THROWS_WITH(withHeader("\x7f\xff\xff\xfe\x7f\xff\xff\xff\x08\x06\x00\x00\x00\xfb\x0b\x60\x58"sv),
                      ContainsSubstring("is too large"));
    CHECK_THROWS_WITH(withHeader("\x00\x01\x86\xa0\x00\x0f\x42\x40\x08\x06\x00\x00\x00\x93\xce\xb9\xe0"sv),
                      ContainsSubstring("is damaged"));
}

TEST_CASE("a cache whose scene cannot be read still gives its spheres", "[files][cache]") {
    const WrittenCache cache(packByLoop({20, 20, 20}, 50, 4));
    RgbaImage image = cache.image();
    REQUIRE(image.texts.at(1).first == "Orbfill scene");
    image.texts[1].second = R"({"version": 99})";
    const Cache read = cache.resaved(image);
    CHECK(read.packing == cache.packing);
    CHECK_THAT(read.warnings.at(0), ContainsSubstring("without its scene"));
}

TEST_CASE("the audit equals a check of every pair", "[files][audit]") {
    const auto extent = GENERATE(glm::ivec3(70, 60, 50), glm::ivec3(11, 900, 11), glm::ivec3(400));
    const Packing packing = overlappingSpheres(extent, GENERATE(1, 300, 4500), 5);
    Audit expected;
    for (const Sphere& sphere : packing.spheres)
        for (const Sphere& earlier : std::span(packing.spheres.data(), &sphere)) {
            const double overlap = sphere.radius - signedDistance(sphere.centre, earlier);
            expected.overlappingPairs += overlap > 0.001 ? 1 : 0;
            expected.worstOverlap = std::max(expected.worstOverlap, overlap);
        }
    const Audit found = audit(packing);
    CHECK(found.overlappingPairs == expected.overlappingPairs);
    CHECK(found.worstOverlap == Approx(expected.worstOverlap));
}

TEST_CASE("a foreign cache of overlapping spheres gives those that its pixels name", "[files][cache]") {
    const Packing thrown = overlappingSpheres({40, 24, 32}, 900, 3);
    const RgbaImage image = test::foreignImageOf(thrown);
    Packing named = thrown;
    std::erase_if(named.spheres,
                  [&](const Sphere& sphere) { return std::ranges::count(image.pixels, sphere.seed) == 0; });
    REQUIRE(named.spheres.size() < thrown.spheres.size());
    const Cache read = WrittenCache({}).resaved(image);
    CHECK(read.packing.grid == thrown.grid);
    CHECK(std::ranges::is_permutation(read.packing.spheres, named.spheres));
    CHECK(audit(read.packing).worstOverlap > 1);
    CHECK(readCache(WrittenCache(read.packing).path).packing == read.packing);
}

TEST_CASE("foreign caches open with their known figures", "[files][cache][.outside]") {
    struct Known {
        const char* name;
        glm::ivec3 extent;
        std::size_t spheres;
        double leastRadius, greatestRadius, worstOverlap;
    };
    const auto known = GENERATE(Known{"caches/jbde_mesa.png", {72, 48, 64}, 317, 1.5007, 15, 0.6265},
                                Known{"caches/jbde_nvidia_noise.png", {160, 90, 64}, 19358, 1.5, 5.6239, 2.9957});
    const Packing packing = readCache(test::sharedFolder() / known.name).packing;
    CHECK(packing.grid == Grid{known.extent, 1});
    CHECK(packing.spheres.size() == known.spheres);
    const Audit found = audit(packing);
    CHECK(found.leastRadius == Approx(known.leastRadius).margin(1e-4));
    CHECK(found.greatestRadius == Approx(known.greatestRadius).margin(1e-4));
    CHECK(found.worstOverlap == Approx(known.worstOverlap).margin(1e-4));
    CHECK(readCache(WrittenCache(packing).path).packing == packing);
}

} // namespace
} // namespace orbfill
