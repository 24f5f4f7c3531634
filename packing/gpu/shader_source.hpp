#pragma once

#include <map>
#include <string>

namespace orbfill::gpu {

/// Says how to assemble a shader from the built-in files of shaders/.
struct ShaderSource {
    using Texts = std::map<std::string, std::string, std::less<>>;

    std::string file;  ///< such as "darts/throw.comp.glsl"; .comp, .vert or .frag before .glsl gives the stage
    Texts defines{};   ///< name to value
    Texts generated{}; ///< name to text, for an #include that is no built-in file

    bool operator==(const ShaderSource&) const = default;
};

/// Whole GLSL 4.50 text. Each `#include "path"` is expanded once, where it first stands, whatever #if surrounds it.
/// SOFTWARE_GL is true or false.
///
/// A .hpp of shaders/ is C++ as it stands. Here it loses its namespace and `inline`, and an `enum class` on one line
/// becomes constants that shaders spell as the host does: Form::Cube.
std::string assemble(const ShaderSource& source);

/// Whether this or any built-in shader declares a uniform or a block of that name.
bool isKnownName(std::string_view name, const ShaderSource& source);

} // namespace orbfill::gpu
