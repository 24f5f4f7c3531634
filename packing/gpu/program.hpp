#pragma once

#include "packing/gpu/buffer.hpp"
#include "packing/gpu/linker.hpp"
#include "packing/gpu/texture.hpp"

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include <variant>

namespace orbfill::gpu {

/// A compute shader, or a fragment shader that covers its target.
///
/// Uniforms, storage blocks, uniform blocks, samplers and images are all found by name, so shaders give no binding
/// numbers. A name that only other shaders have, or that the compiler has dropped, is ignored. Running with a resource
/// unbound is a logic_error. So, in the tests, is a name that no shader has, or running with a uniform unset. Whatever
/// a run writes is visible to all later GL calls. Every run goes through a Pacer.
class Program {
public:
    Program() = default;
    explicit Program(const ShaderSource& source) { load(source); }

    /// Compiles, unless it already holds this source.
    Program& load(const ShaderSource& source);

    /// How many programs this process has compiled.
    static std::uint64_t compileCount();

    using Value = std::variant<bool, int, std::uint32_t, float, glm::vec2, glm::vec3, glm::vec4, glm::ivec2, glm::ivec3,
                               glm::uvec3, glm::mat3, std::span<const glm::vec4>>;
    Program& set(std::string_view name, const Value& value);
    template <class Enum, class = std::enable_if_t<std::is_enum_v<Enum>>>
    Program& set(std::string_view name, Enum value) {
        return set(name, static_cast<int>(value));
    }

    /// Bindings last until replaced, so bind again after a buffer or texture has been reallocated.
    Program& bind(std::string_view block, const Buffer& buffer);
    Program& bind(std::string_view samplerOrImage, const Texture& texture);

    /// Lets a samplerBuffer read a buffer.
    Program& bind(std::string_view sampler, const Buffer& buffer, Format texels);

    /// Runs at least `count` invocations, which number themselves by invocationIndex() of gpu/invocation.glsl.
    void run(std::uint64_t count) { runGroups((count + groupSize_.x - 1) / groupSize_.x, 1, nullptr); }
    /// The same for long work, which it waits for.
    void run(std::uint64_t count, const Progress& progress) {
        runGroups((count + groupSize_.x - 1) / groupSize_.x, 1, &progress);
    }
    /// Runs at least one invocation for each point of a box, which find theirs by invocationInBox(). `weight` is how
    /// much each has to do, against other runs.
    void run(glm::ivec3 size, double weight = 1);
    /// Runs the number of groups that three words of a buffer give.
    void runIndirect(const Buffer& groups, std::uint64_t offset);

    /// Runs a fragment shader over a rectangle of the targets, which take its outputs in order.
    void draw(std::span<const Texture* const> targets, glm::ivec2 origin, glm::ivec2 size);

    /// For a shader that uses gpu/cut_loops.glsl. If the driver has cut a loop short since the last check, throws the
    /// Error "`excess` than the device allows; `remedy`, or use a GPU".
    void checkLoops(std::string_view excess, std::string_view remedy);
    /// The same check, for work that can be done again in smaller parts.
    bool takeCutLoops();

private:
    struct Uniform {
        int location;
        bool isSet = false;
    };
    enum class ResourceKind { StorageBlock, UniformBlock, Sampler, Image };
    struct Resource {
        ResourceKind kind;
        unsigned unit;
        unsigned object = 0;
        unsigned format = 0;
        Handle bufferView;
    };

    void findResources();
    void checkKnown(std::string_view name) const;
    int location(std::string_view name);
    Resource* resource(std::string_view name);
    void use() const;
    void setPair(std::string_view name, glm::uvec2 pair);
    void placeDispatch(glm::uvec2 place);
    void pace(std::uint64_t groups, double weight, const Progress* progress,
              const std::function<void(const Dispatch&)>& launch);
    void runGroups(std::uint64_t groups, double weight, const Progress* progress);

    ShaderSource source_;
    Handle handle_;
    glm::ivec3 groupSize_{1};
    std::map<std::string, Uniform, std::less<>> uniforms_;
    std::map<std::string, Resource, std::less<>> resources_;
    Buffer cutLoops_;
    Pacer pacer_;
    std::optional<glm::uvec2> dispatchPlace_;
};

} // namespace orbfill::gpu
