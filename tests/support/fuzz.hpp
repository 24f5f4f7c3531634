#pragma once

#include <cstdint>

/// Each feeds one reader `rounds` seeded mutations of sound files. A refusal must be an Error, and what is accepted
/// must be sound; anything else throws a std::logic_error that names the round. No GL context is needed.
namespace orbfill::test {

struct FuzzTally {
    int accepted = 0;
    int refused = 0;
};

FuzzTally fuzzScenes(std::uint32_t seed, int rounds);
FuzzTally fuzzPinLists(std::uint32_t seed, int rounds);
FuzzTally fuzzCaches(std::uint32_t seed, int rounds);
FuzzTally fuzzMeshes(std::uint32_t seed, int rounds);

} // namespace orbfill::test
