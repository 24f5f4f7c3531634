#include "packing/gpu/program.hpp"

#include "packing/base/overloaded.hpp"

#include <glad/gl.h>

#include <array>
#include <atomic>
#include <cstdlib>
#include <utility>

namespace orbfill::gpu {
namespace {

std::atomic<std::uint64_t> compiledPrograms;

/// The tests set it. A user is not to be stopped by a uniform that only their driver fails to drop.
bool checksNames() {
    static const bool checks = std::getenv("ORBFILL_CHECK_SHADER_NAMES") != nullptr;
    return checks;
}

/// By resource index. An array goes by its name without "[0]".
std::vector<std::string> resourceNames(GLuint program, GLenum interface) {
    GLint count = 0;
    glGetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
    std::vector<std::string> names;
    for (GLint index = 0; index < count; ++index) {
        std::array<char, 256> name{};
        glGetProgramResourceName(program, interface, index, name.size(), nullptr, name.data());
        std::string& added = names.emplace_back(name.data());
        if (added.ends_with("[0]"))
            added.resize(added.size() - 3);
    }
    return names;
}

bool isSampler(GLint type) {
    return (type >= GL_SAMPLER_1D && type <= GL_SAMPLER_CUBE) || type == GL_SAMPLER_BUFFER ||
           (type >= GL_INT_SAMPLER_1D && type <= GL_UNSIGNED_INT_SAMPLER_BUFFER);
}

bool isImage(GLint type) {
    return type >= GL_IMAGE_1D && type <= GL_UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY;
}

} // namespace

Program& Program::load(const ShaderSource& source) {
    if (handle_.id() != 0 && source == source_)
        return *this;
    Handle linked = linkProgram(source);
    const bool notesLoops =
        glGetProgramResourceIndex(linked.id(), GL_SHADER_STORAGE_BLOCK, "CutLoops") != GL_INVALID_INDEX;
    cutLoops_ = notesLoops ? Buffer("a flag", std::vector{0U}) : Buffer();
    handle_ = std::move(linked);
    source_ = source;
    pacer_ = {};
    dispatchPlace_.reset();
    ++compiledPrograms;
    if (isCompute(source))
        glGetProgramiv(handle_.id(), GL_COMPUTE_WORK_GROUP_SIZE, &groupSize_.x);
    findResources();
    return bind("CutLoops", cutLoops_).set("unknownZero", 0U);
}

std::uint64_t Program::compileCount() {
    return compiledPrograms;
}

void Program::findResources() {
    const GLuint id = handle_.id();
    uniforms_.clear();
    resources_.clear();
    for (GLuint index = 0; const auto& name : resourceNames(id, GL_SHADER_STORAGE_BLOCK)) {
        glShaderStorageBlockBinding(id, index, index);
        resources_[name] = {ResourceKind::StorageBlock, index++};
    }
    if (checksNames() && resources_.size() > mostStorageBlocks)
        throw std::logic_error(fmt::format("{} has {} storage blocks", source_.file, resources_.size()));
    for (GLuint index = 0; const auto& name : resourceNames(id, GL_UNIFORM_BLOCK)) {
        glUniformBlockBinding(id, index, index);
        resources_[name] = {ResourceKind::UniformBlock, index++};
    }
    GLuint samplers = 0;
    GLuint images = 0;
    for (GLuint index = 0; const auto& name : resourceNames(id, GL_UNIFORM)) {
        const std::array<GLenum, 2> properties{GL_LOCATION, GL_TYPE};
        std::array<GLint, 2> values{};
        glGetProgramResourceiv(id, GL_UNIFORM, index++, 2, properties.data(), 2, nullptr, values.data());
        const auto [place, type] = values;
        if (isSampler(type) || isImage(type)) {
            resources_[name] =
                isImage(type) ? Resource{ResourceKind::Image, images++} : Resource{ResourceKind::Sampler, samplers++};
            glProgramUniform1i(id, place, static_cast<GLint>(resources_[name].unit));
        } else if (place >= 0) {
            uniforms_[name] = {place};
        }
    }
}

void Program::checkKnown(std::string_view name) const {
    if (checksNames() && !isKnownName(name, source_))
        throw std::logic_error(fmt::format("{} is given {}, which no shader declares", source_.file, name));
}

int Program::location(std::string_view name) {
    const auto found = uniforms_.find(name);
    if (found == uniforms_.end()) {
        checkKnown(name);
        return -1;
    }
    found->second.isSet = true;
    return found->second.location;
}

Program::Resource* Program::resource(std::string_view name) {
    if (const auto found = resources_.find(name); found != resources_.end())
        return &found->second;
    checkKnown(name);
    return nullptr;
}

Program& Program::set(std::string_view name, const Value& value) {
    const GLuint id = handle_.id();
    const int at = location(name);
    std::visit(Overloaded{
                   [&](bool on) { glProgramUniform1i(id, at, on ? 1 : 0); },
                   [&](int number) { glProgramUniform1i(id, at, number); },
                   [&](std::uint32_t number) { glProgramUniform1ui(id, at, number); },
                   [&](float number) { glProgramUniform1f(id, at, number); },
                   [&](glm::vec2 vector) { glProgramUniform2fv(id, at, 1, &vector.x); },
                   [&](glm::vec3 vector) { glProgramUniform3fv(id, at, 1, &vector.x); },
                   [&](glm::vec4 vector) { glProgramUniform4fv(id, at, 1, &vector.x); },
                   [&](glm::ivec2 vector) { glProgramUniform2iv(id, at, 1, &vector.x); },
                   [&](glm::ivec3 vector) { glProgramUniform3iv(id, at, 1, &vector.x); },
                   [&](glm::uvec3 vector) { glProgramUniform3uiv(id, at, 1, &vector.x); },
                   [&](const glm::mat3& matrix) { glProgramUniformMatrix3fv(id, at, 1, GL_FALSE, &matrix[0].x); },
                   [&](std::span<const glm::vec4> list) {
                       if (!list.empty())
                           glProgramUniform4fv(id, at, static_cast<GLsizei>(list.size()), &list.front().x);
                   },
               },
               value);
    return *this;
}

Program& Program::bind(std::string_view block, const Buffer& buffer) {
    if (Resource* found = resource(block))
        found->object = buffer.id();
    return *this;
}

Program& Program::bind(std::string_view samplerOrImage, const Texture& texture) {
    if (Resource* found = resource(samplerOrImage)) {
        found->object = texture.id();
        found->format = glFormatOf(texture.format());
    }
    return *this;
}

Program& Program::bind(std::string_view sampler, const Buffer& buffer, Format texels) {
    if (Resource* found = resource(sampler)) {
        if (found->object == 0)
            found->bufferView = createTexture(GL_TEXTURE_BUFFER);
        found->object = found->bufferView.id();
        glTextureBuffer(found->object, glFormatOf(texels), buffer.id());
    }
    return *this;
}

void Program::use() const {
    glUseProgram(handle_.id());
    for (const auto& [name, uniform] : uniforms_)
        if (!uniform.isSet && checksNames())
            throw std::logic_error(fmt::format("{} runs with {} unset", source_.file, name));
    for (const auto& [name, resource] : resources_) {
        if (resource.object == 0)
            throw std::logic_error(fmt::format("{} runs with {} unbound", source_.file, name));
        if (resource.kind == ResourceKind::Sampler)
            glBindTextureUnit(resource.unit, resource.object);
        else if (resource.kind == ResourceKind::Image)
            glBindImageTexture(resource.unit, resource.object, 0, GL_TRUE, 0, GL_READ_WRITE, resource.format);
        else
            glBindBufferBase(resource.kind == ResourceKind::UniformBlock ? GL_UNIFORM_BUFFER : GL_SHADER_STORAGE_BUFFER,
                             resource.unit, resource.object);
    }
}

void Program::setPair(std::string_view name, glm::uvec2 pair) {
    glProgramUniform2ui(handle_.id(), location(name), pair.x, pair.y);
}

void Program::placeDispatch(glm::uvec2 place) {
    if (std::exchange(dispatchPlace_, place) != place)
        setPair("dispatchPlace", place);
}

void Program::pace(std::uint64_t groups, double weight, const Progress* progress,
                   const std::function<void(const Dispatch&)>& launch) {
    const Context& context = Context::current();
    Clock::time_point last;
    pacer_.run({groups, weight, context.dispatchBudget,
                [&](const Dispatch& dispatch) {
                    launch(dispatch);
                    glMemoryBarrier(GL_ALL_BARRIER_BITS);
                    if (context.watchDispatch)
                        context.watchDispatch(dispatch);
                },
                [&] {
                    finish();
                    const Clock::time_point before = std::exchange(last, Clock::now());
                    return Seconds(last - before);
                },
                progress});
}

void Program::runGroups(std::uint64_t groups, double weight, const Progress* progress) {
    pace(groups, weight, progress, [this](const Dispatch& dispatch) {
        placeDispatch({dispatch.first, dispatch.stripes > 1 ? dispatch.stripeLength : 0});
        use();
        glDispatchCompute(dispatch.length, dispatch.stripes, 1);
    });
}

void Program::run(glm::ivec3 size, double weight) {
    const glm::uvec3 groups = (size + groupSize_ - 1) / groupSize_;
    setPair("groupsAcross", groups);
    runGroups(std::uint64_t{groups.x} * groups.y * groups.z, weight, nullptr);
}

void Program::runIndirect(const Buffer& groups, std::uint64_t offset) {
    if (pacer_.needsSize(Context::current().dispatchBudget)) {
        const auto counts = groups.read<std::uint32_t>(2, offset / sizeof(std::uint32_t));
        return runGroups(std::uint64_t{counts[0]} * counts[1], 1, nullptr);
    }
    placeDispatch({0, 0});
    use();
    glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, groups.id());
    glDispatchComputeIndirect(static_cast<GLintptr>(offset));
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
}

void Program::draw(std::span<const Texture* const> targets, glm::ivec2 origin, glm::ivec2 size) {
    GLuint id = 0;
    glCreateFramebuffers(1, &id);
    const Handle framebuffer(id, [](GLuint name) { glDeleteFramebuffers(1, &name); });
    glCreateVertexArrays(1, &id);
    const Handle noVertices(id, [](GLuint name) { glDeleteVertexArrays(1, &name); });

    std::vector<GLenum> attachments;
    for (const Texture* target : targets) {
        attachments.push_back(GL_COLOR_ATTACHMENT0 + attachments.size());
        glNamedFramebufferTexture(framebuffer.id(), attachments.back(), target->id(), 0);
    }
    glNamedFramebufferDrawBuffers(framebuffer.id(), static_cast<GLsizei>(attachments.size()), attachments.data());

    use();
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer.id());
    glBindVertexArray(noVertices.id());
    constexpr int rowsPerGroup = 8;
    pace((size.y + rowsPerGroup - 1) / rowsPerGroup, size.x / 8.0, nullptr, [&](const Dispatch& dispatch) {
        for (std::uint32_t stripe = 0; stripe < dispatch.stripes; ++stripe) {
            const auto row = static_cast<int>(rowsPerGroup * (stripe * dispatch.stripeLength + dispatch.first));
            glViewport(origin.x, origin.y + row, size.x,
                       std::min(rowsPerGroup * static_cast<int>(dispatch.length), size.y - row));
            glDrawArrays(GL_TRIANGLES, 0, 3);
        }
    });
}

bool Program::takeCutLoops() {
    // Only software cuts loops, and asking would stall a GPU.
    if (!device().software || cutLoops_.id() == 0 || cutLoops_.readOne<std::uint32_t>() == 0)
        return false;
    cutLoops_.fill(0);
    return true;
}

void Program::checkLoops(std::string_view excess, std::string_view remedy) {
    if (takeCutLoops())
        throw Error("{} than {} allows; {}, or use a GPU", excess, device().name, remedy);
}

} // namespace orbfill::gpu
