#pragma once

#include "packing/base/progress.hpp"
#include "packing/files/atomic_file.hpp"

namespace orbfill {

/// Appends `count` records of about `recordBytes` each. `append` is called on several threads at once.
void writeRecords(AtomicFile& file, std::size_t count, std::size_t recordBytes, const Progress& progress,
                  const std::function<void(std::string& bytes, std::size_t index)>& append);

} // namespace orbfill
