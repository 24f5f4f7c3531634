#define CATCH_CONFIG_RUNNER
#include "tests/support/catch.hpp"

#include "packing/gpu/context.hpp"
#include "packing/platform/terminal.hpp"
#include "tests/support/paths.hpp"

int main(int argc, char** argv) try {
    constexpr int skipped = 77; // as CMakeLists.txt tells CTest
    if (argc == 2 && std::string_view(argv[1]) == "[outside]" && !exists(orbfill::test::sharedFolder()))
        return skipped;
    orbfill::platform::prepareProcess();
    static char checkNames[] = "ORBFILL_CHECK_SHADER_NAMES=1"; // also for the programs that tests start
    putenv(checkNames);
    const orbfill::gpu::Context context;
    return Catch::Session().run(argc, argv) == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
