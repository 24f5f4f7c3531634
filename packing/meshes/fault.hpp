#pragma once

#include "packing/base/error.hpp"

namespace orbfill::mesh_files {

/// What is wrong with a mesh file, worded to follow its name: "is truncated".
class Fault : public Error {
public:
    using Error::Error;
};

} // namespace orbfill::mesh_files
