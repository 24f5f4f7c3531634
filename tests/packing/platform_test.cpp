// What each system does in its own way. These also run under Wine.
#include "tests/support/catch.hpp"

#include "packing/base/clock.hpp"
#include "packing/files/atomic_file.hpp"
#include "packing/gpu/context.hpp"
#include "packing/outlines/svg_picture.hpp"
#include "packing/platform/desktop.hpp"
#include "packing/platform/fed_program.hpp"
#include "packing/scene/scene_json.hpp"
#include "tests/support/paths.hpp"

#include <future>

using namespace orbfill;
namespace fs = std::filesystem;

namespace {

std::ptrdiff_t entriesOf(const fs::path& folder) {
    return std::distance(fs::directory_iterator(folder), {});
}

bool awaitEnd(platform::FedProgram& program) {
    while (!program.finish().has_value())
        std::this_thread::sleep_for(Seconds(0.005));
    return program.finish() == true;
}

} // namespace

TEST_CASE("a file is replaced in one step, under a name of any letters or length", "[platform]") {
    const test::ScratchFolder scratch;
    const fs::path folder = scratch / "Zoë's 球 🙂" / std::string(100, 'a');
    create_directories(folder);
    const fs::path file = folder / (std::string(200, 'b') + " шар.json");
    writeFile(file, "old\n");
    {
        AtomicFile dropped(file);
        dropped.write("lost");
    }
    AtomicFile next(file);
    next.write("???\r\n\x1a\n");
    next.overwrite(0, "new");
    next.write("end");
    CHECK(readFile(file, 100) == "old\n");
    next.commit();
    CHECK(readFile(file, 100) == "new\r\n\x1a\nend");
    CHECK(entriesOf(folder) == 1);
}

TEST_CASE("a file that cannot be written is named, with the cause", "[platform]") {
    const test::ScratchFolder folder;
    CHECK_THROWS_WITH(writeFile(folder / "gone" / "é.png", ""), ContainsSubstring("é.png: its folder does not exist"));
    CHECK_THROWS_WITH(writeFile(folder.path(), ""), ContainsSubstring("Is a directory"));
    CHECK(entriesOf(folder.path()) == 0);
}

TEST_CASE("a scene finds its files with either slash, and saves them with one", "[platform]") {
    const test::ScratchFolder folder;
    create_directory(folder / "scenes");
    create_directory(folder / "my meshes");
    const fs::path mesh = folder.write("my meshes/é.obj", "");
    const std::string typed = GENERATE(R"(..\\my meshes\\é.obj)", "../my meshes/é.obj", R"(../my meshes\\é.obj)");
    const Scene scene =
        readSceneFile(folder.write("scenes/a.json", R"({"container": {"type": "mesh", "path": ")" + typed + R"("}})"));
    CHECK(equivalent(scene.rules.container.held.at(0).get<fs::path>("path"), mesh));
    writeSceneFile(folder / "scenes/b.json", scene);
    const std::string saved = readFile(folder / "scenes/b.json", 1 << 20);
    CHECK_THAT(saved, ContainsSubstring(R"("../my meshes/é.obj")") && !ContainsSubstring("\r"));
}

TEST_CASE("a folder has one holder at a time, who can remove it", "[platform]") {
    const test::ScratchFolder scratch;
    const fs::path folder = scratch / "held";
    CHECK_FALSE(platform::lockFolder(folder));
    create_directory(folder);
    CHECK(platform::lockFolder(folder));
    const platform::FolderLock lock = platform::lockFolder(folder);
    CHECK(lock);
    CHECK_FALSE(platform::lockFolder(folder));
    CHECK(remove_all(folder) == 1);
}

TEST_CASE("a fed program gets its arguments and its input as they are", "[platform]") {
    const std::string echo = test::builtPath("test_echo").string();
    platform::FedProgram program({echo, "a b", "", R"(say "hi")", R"(C:\a b\)", R"(\\"\)", "%PATH% & $(é) *"});
    const std::string input = "fed";
    CHECK(program.feed(std::as_bytes(std::span(input))));
    CHECK(awaitEnd(program));
    CHECK(program.messages() == R"([a b][][say "hi"][C:\a b\][\\"\][%PATH% & $(é) *]fed)");

    platform::FedProgram failing({echo});
    CHECK_FALSE(awaitEnd(failing));
    CHECK_FALSE(platform::hasProgram("orbfill-absent"));
    CHECK_THROWS_WITH(platform::FedProgram({"orbfill-absent"}), ContainsSubstring("could not be started"));
}

TEST_CASE("a second thread gets a context of its own", "[platform]") {
    const auto nameOnThread = [] {
        const gpu::Context context;
        gpu::finish();
        return gpu::device().name;
    };
    CHECK(std::async(std::launch::async, nameOnThread).get() == gpu::device().name);
}

TEST_CASE("an SVG's copies are drawn, or refused by name", "[platform]") {
    const test::ScratchFolder folder;
    const fs::path file = folder.write("copy.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1">
        <rect id="a" width="1" height="1"/><use href="#a" x="1"/></svg>)");
#ifdef _WIN32
    CHECK_THROWS_WITH(drawSvg(file, 8), ContainsSubstring("copy.svg has a <use>"));
#else
    CHECK(drawSvg(file, 8).at(6, 2).opacity == GreyPicture::white);
#endif
}
