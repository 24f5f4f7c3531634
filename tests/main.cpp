#define CATCH_CONFIG_RUNNER
#include "tests/support/catch.hpp"

#include "packing/gpu/headless_context.hpp"

int main(int argc, char** argv) try {
    const orbfill::gpu::HeadlessContext context;
    return Catch::Session().run(argc, argv);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
