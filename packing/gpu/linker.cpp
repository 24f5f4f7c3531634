#include "packing/gpu/linker.hpp"

#include "packing/gpu/context.hpp"

#include <glad/gl.h>

#include <cstdlib>
#include <sstream>

namespace orbfill::gpu {
namespace {

std::string readLog(PFNGLGETSHADERINFOLOGPROC getLog, GLuint id) {
    constexpr GLsizei longest = 2000;
    std::string log(longest, '\0');
    GLsizei length = 0;
    getLog(id, longest, &length, log.data());
    log.resize(length);
    return log;
}

/// Mesa's logs start "0:LINE", NVIDIA's "0(LINE)".
std::string blamedLine(const std::string& log, const std::string& text) {
    std::istringstream lines(text);
    std::string line;
    for (long left = log.size() > 2 ? std::strtol(&log[2], nullptr, 10) : 0; left > 0; --left)
        std::getline(lines, line);
    return line;
}

void attach(GLuint program, GLenum stage, const ShaderSource& source) {
    const std::string text = assemble(source);
    const char* characters = text.c_str();
    const Handle shader(glCreateShader(stage), glDeleteShader);
    glShaderSource(shader.id(), 1, &characters, nullptr);
    glCompileShader(shader.id());
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader.id(), GL_COMPILE_STATUS, &compiled);
    checkErrors("compiling a shader");
    if (compiled == GL_FALSE) {
        const std::string log = readLog(glGetShaderInfoLog, shader.id());
        throw Error("{} would not compile {}:\n{}{}", device().name, source.file, log, blamedLine(log, text));
    }
    glAttachShader(program, shader.id());
}

} // namespace

bool isCompute(const ShaderSource& source) {
    return source.file.ends_with(".comp.glsl");
}

Handle linkProgram(const ShaderSource& source) {
    Handle program(glCreateProgram(), glDeleteProgram);
    if (!isCompute(source))
        attach(program.id(), GL_VERTEX_SHADER, {"gpu/cover.vert.glsl"});
    attach(program.id(), isCompute(source) ? GL_COMPUTE_SHADER : GL_FRAGMENT_SHADER, source);
    glLinkProgram(program.id());
    GLint linked = GL_FALSE;
    glGetProgramiv(program.id(), GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE)
        throw Error("{} would not link {}:\n{}", device().name, source.file,
                    readLog(glGetProgramInfoLog, program.id()));
    return program;
}

} // namespace orbfill::gpu
