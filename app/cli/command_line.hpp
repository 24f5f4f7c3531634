#pragma once

namespace orbfill::cli {

/// The whole program. Returns its exit status: 0 done, 1 failed, 2 wrong usage.
int run(int argc, const char* const* argv);

} // namespace orbfill::cli
