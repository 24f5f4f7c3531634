#include "app/pipeline/document.hpp"
#include "app/pipeline/outputs.hpp"
#include "packing/cache/cache.hpp"
#include "packing/scene/scene_json.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/png_files.hpp"
#include "tests/support/program_run.hpp"

#include <glad/gl.h>

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

namespace orbfill {
namespace {

namespace fs = std::filesystem;

/// Runs a function when it goes out of scope.
class Restore {
public:
    explicit Restore(std::function<void()> undo) : undo_(std::move(undo)) {}
    ~Restore() { undo_(); }
    Restore(const Restore&) = delete;
    Restore& operator=(const Restore&) = delete;

private:
    std::function<void()> undo_;
};

/// A save over an old file.
struct Save {
    explicit Save(std::string_view extension) : path(folder.write("öld file" + std::string(extension), "old")) {}

    void run(const Progress& progress = ignoreProgress) { writeOutput(path, {}, spheres, assets, {}, progress); }

    bool changedNothing() const {
        return readFile(path, 1 << 30) == "old" && std::distance(fs::directory_iterator(folder.path()), {}) == 1;
    }

    test::ScratchFolder folder;
    fs::path path;
    SphereSet spheres{test::packByLoop({40, 30, 24}, 300, 5)};
    Assets assets;
};

std::string_view everyExtension() {
    return outputFormats()[GENERATE(range(std::size_t{0}, outputFormats().size()))].extension;
}

TEST_CASE("a disk that fills during a save keeps the old file", "[files][faults]") {
    Save save(everyExtension());
    save.run();
    const auto bytes = file_size(save.path);
    writeFile(save.path, "old");

    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const auto saveOneByteShort = [&] {
        const Restore restore([&] { setrlimit(RLIMIT_FSIZE, &before); });
        const rlimit limit{bytes - 1, before.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
        save.run();
    };
    CHECK_THROWS_WITH(saveOneByteShort(), ContainsSubstring("cannot write " + save.path.string()));
    CHECK(save.changedNothing());
}

TEST_CASE("a full device, a missing folder and a folder in the way are named", "[files][faults]") {
    const test::ScratchFolder folder;
    CHECK_THROWS_WITH(writeFile(fs::path("/dev/full"), "new"), ContainsSubstring("No space left"));
    CHECK_THROWS_WITH(writeFile(folder / "none/a.csv", "new"), ContainsSubstring("its folder does not exist"));
    CHECK_THROWS_WITH(checkWritable(folder.path()), ContainsSubstring("Is a directory"));
    CHECK_THROWS_WITH(readFile(folder.path(), 1 << 20), ContainsSubstring("Is a directory"));
    CHECK_THROWS_WITH(readFile("/dev/zero", 1 << 20), ContainsSubstring("limit of 1 MiB"));
}

TEST_CASE("a read-only folder or file is refused", "[files][faults]") {
    Save save(".png");
    const bool folderIsLocked = GENERATE(true, false);
    fs::permissions(save.folder.path(), static_cast<fs::perms>(folderIsLocked ? 0555 : 0777));
    fs::permissions(save.path, static_cast<fs::perms>(folderIsLocked ? 0666 : 0444));
    const uid_t user = geteuid();
    constexpr uid_t nobody = 65534;
    {
        const Restore restore([&] {
            CHECK(seteuid(user) == 0);
            fs::permissions(save.folder.path(), fs::perms::owner_all);
        });
        REQUIRE(seteuid(user == 0 ? nobody : user) == 0); // permissions do not bind root
        CHECK_THROWS_WITH(save.run(), ContainsSubstring("Permission denied"));
    }
    CHECK(save.changedNothing());
}

TEST_CASE("a save follows links and keeps permissions", "[files][faults]") {
    const test::ScratchFolder folder;
    const auto mode = static_cast<fs::perms>(0640);
    fs::permissions(folder.write("real.csv", "old"), mode);
    fs::create_symlink("real.csv", folder / "link.csv");
    fs::create_symlink("later.csv", folder / "dangling.csv");
    fs::create_symlink("loop.csv", folder / "loop.csv");
    writeFile(folder / "link.csv", "new");
    writeFile(folder / "dangling.csv", "first");
    CHECK(is_symlink(folder / "link.csv"));
    CHECK(readFile(folder / "real.csv", 9) == "new");
    CHECK(status(folder / "real.csv").permissions() == mode);
    CHECK(readFile(folder / "later.csv", 9) == "first");
    CHECK(status(folder / "later.csv").permissions() == status(folder.write("plain", "")).permissions());
    CHECK_THROWS_AS(writeFile(folder / "loop.csv", "new"), Error);
}

TEST_CASE("a cancelled save keeps the old file", "[files][faults]") {
    Save save(everyExtension());
    CHECK_THROWS_AS(save.run([](double) { throw Cancelled(); }), Cancelled);
    CHECK(save.changedNothing());
}

TEST_CASE("Ctrl+C or a kill during a save leaves the old file and nothing else", "[files][faults]") {
    const int signal = GENERATE(SIGINT, SIGTERM, SIGKILL);
    Save save(".obj");
    const test::ScratchFolder inputs;
    writeCache(inputs / "in.png", SphereSet(test::packByLoop({90, 90, 90}, 2000, 2)), {});
    test::ProgramRun program(inputs.path(), {"export", "in.png", "-o", save.path, "--detail", "5"}, true);
    REQUIRE(program.await("Writing"));
    REQUIRE(program.await("[=")); // the bar has moved, and the file would take gigabytes
    program.send(signal);
    CHECK(program.finish().status != 0);
    CHECK(save.changedNothing());
}

TEST_CASE("GPU memory running out at any point of a save keeps the old file and the spheres", "[files][faults]") {
    Save save(GENERATE(".png", ".csv", ".vox"));
    const Packing packing = save.spheres.download();
    const std::uint64_t inUse = gpu::Context::current().memoryInUse();
    const Restore restore([limit = gpu::device().memoryLimit] { gpu::Context::current().limitMemory(limit); });
    int failures = 0;
    for (std::uint64_t spare = 0;; spare = 4 * spare + 100, ++failures) {
        gpu::Context::current().limitMemory(inUse + spare);
        try {
            save.run();
            break;
        } catch (const Error& error) {
            REQUIRE_THAT(error.what(), ContainsSubstring("not enough GPU memory"));
            REQUIRE(save.changedNothing());
        }
    }
    CHECK(failures > 0);
    CHECK(save.spheres.download() == packing);
}

TEST_CASE("a context lost before or during a save keeps the old file", "[files][faults]") {
    // No driver loses a context on request, so this stands in for the query that reports a reset.
    const auto lose = [](double) {
        glad_glGetGraphicsResetStatus = []() -> GLenum { return GL_GUILTY_CONTEXT_RESET; };
    };
    const bool during = GENERATE(true, false);
    Save save(GENERATE(".png", ".vox"));
    const Restore restore([query = glad_glGetGraphicsResetStatus] { glad_glGetGraphicsResetStatus = query; });
    if (!during)
        lose(0);
    CHECK_THROWS_AS(save.run(lose), gpu::ContextLost);
    CHECK(save.changedNothing());
}

TEST_CASE("every format takes an empty packing, in any letter case", "[files][outputs]") {
    std::string extension(everyExtension());
    std::transform(extension.begin(), extension.end(), extension.begin(),
                   [](char letter) { return std::toupper(letter); });
    Save save(extension);
    save.spheres = SphereSet();
    save.run();
    CHECK(file_size(save.path) > 30);
    CHECK_THROWS_WITH(outputFormatOf("spheres.fbx"), ContainsSubstring(".ply"));
}

TEST_CASE("a cache opens and exports though the files of its scene are gone", "[files][outputs]") {
    Save save(".csv");
    Scene scene = parseScene(R"({"container": {"type": "mesh", "path": "gone.obj"},
        "colour": {"image": {"path": "gone.jpg"}, "field": {"type": "image", "path": "gone.jpg"}},
        "light": {"environment": {"path": "gone.hdr"}}})",
                             save.folder.path());
    scene.look.colour.by = GENERATE(ColourBy::Image, ColourBy::Field);
    writeCache(save.folder / "cache.png", save.spheres, scene);

    const Document document = openDocument(save.folder / "cache.png", {.overrides = {"camera.yaw=7"}});
    CHECK(document.scene.rules == scene.rules);
    CHECK(document.scene.look.camera.yaw == 7);
    CHECK(document.scene.look.light.environment.path.empty());
    REQUIRE(document.warnings.size() == 2);
    CHECK_THAT(document.warnings[0], ContainsSubstring("gone.jpg is missing"));
    writeOutput(save.path, document.scene, SphereSet(*document.cache.packing), save.assets);
    CHECK(file_size(save.path) > std::uintmax_t{40} * save.spheres.count());
}

TEST_CASE("a stripped cache opens with a scene of its grid", "[files][outputs]") {
    Save save(".png");
    save.run();
    test::writeWithLibpng(save.path, test::readWithStb(save.path));
    const Document document = openDocument(save.path);
    CHECK(*document.cache.packing == save.spheres.download());
    CHECK(gridOf(document.scene.rules) == save.spheres.grid());
    CHECK(document.scene.rules.radius.max == 5);
}

} // namespace
} // namespace orbfill
