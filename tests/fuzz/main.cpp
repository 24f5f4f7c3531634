#include "tests/support/fuzz.hpp"

#include <fmt/core.h>

#include <string>

/// orbfill_fuzz [ROUNDS [SEED]]
int main(int argc, char** argv) try {
    using namespace orbfill::test;
    const int rounds = argc > 1 ? std::stoi(argv[1]) : 20'000;
    const auto seed = static_cast<std::uint32_t>(argc > 2 ? std::stoul(argv[2]) : 1);
    const auto print = [](const char* reader, FuzzTally tally) {
        fmt::print("{}: {} accepted, {} refused\n", reader, tally.accepted, tally.refused);
    };
    print("pin lists", fuzzPinLists(seed, 2 * rounds));
    print("scenes", fuzzScenes(seed, rounds));
    print("caches", fuzzCaches(seed, rounds));
    print("meshes", fuzzMeshes(seed, rounds));
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
