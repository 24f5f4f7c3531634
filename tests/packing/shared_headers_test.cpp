#include "tests/support/catch.hpp"

#include "packing/gpu/program.hpp"
#include "shaders/cache/records.hpp"
#include "shaders/darts/records.hpp"
#include "shaders/gpu/records.hpp"
#include "shaders/pieces/records.hpp"
#include "shaders/pins/records.hpp"
#include "shaders/render/enums.hpp"
#include "shaders/render/records.hpp"
#include "shaders/rigid/records.hpp"
#include "shaders/shapes/records.hpp"
#include "shaders/spheres/records.hpp"

#include <numeric>

using namespace orbfill;

namespace {

gpu::Program programOf(const std::string& text) {
    return gpu::Program({"probe.comp.glsl", {}, {{"probe.comp.glsl", "layout(local_size_x = 1) in;\n" + text}}});
}

/// A shader copies the first of two records over the second, which shows up any padding or stride of its own.
template <class Record>
void checkLayout(std::string_view folder, std::string_view name) {
    CAPTURE(name);
    constexpr std::size_t count = sizeof(Record) / sizeof(float);
    std::vector<float> words(4 * count);
    std::iota(words.begin(), words.begin() + count, 1.0F);
    const gpu::Buffer buffer("a test", words);
    programOf(fmt::format("#include \"{}/records.hpp\"\nlayout(std430) buffer Records {{ {} records[]; }};\n"
                          "void main() {{ records[1] = records[0]; }}",
                          folder, name))
        .bind("Records", buffer)
        .run(1);
    std::copy_n(words.begin(), count, words.begin() + count);
    CHECK(buffer.read<float>(words.size()) == words);
}

} // namespace

TEST_CASE("the host and shaders lay every shared record out alike", "[gpu]") {
    checkLayout<glsl::Span>("cache", "Span");
    checkLayout<glsl::Entry>("cache", "Entry");
    checkLayout<glsl::Match>("cache", "Match");
    checkLayout<glsl::Pending>("darts", "Pending");
    checkLayout<glsl::Landing>("darts", "Landing");
    checkLayout<glsl::Bucket>("darts", "Bucket");
    checkLayout<glsl::QueueHeader>("gpu", "QueueHeader");
    checkLayout<glsl::TriangleBox>("pieces", "TriangleBox");
    checkLayout<glsl::RigidBody>("rigid", "RigidBody");
    checkLayout<glsl::Contact>("rigid", "Contact");
    checkLayout<glsl::RigidStrain>("rigid", "RigidStrain");
    checkLayout<glsl::PinRoom>("pins", "PinRoom");
    checkLayout<glsl::Picked>("render", "Picked");
    checkLayout<glsl::Extremes>("render", "Extremes");
    checkLayout<glsl::FieldLayout>("shapes", "FieldLayout");
    checkLayout<glsl::BakeCounts>("shapes", "BakeCounts");
    checkLayout<glsl::SphereTag>("spheres", "SphereTag");
}

TEST_CASE("shaders share the host's enums, and a misspelt or unset uniform is a bug", "[gpu]") {
    gpu::Program program = programOf(R"(
#include "render/enums.hpp"
        layout(std430) buffer Result { int result; };
        uniform int form;
        void main() { result = form == Form::Capsule ? MaterialType::Emissive : -1; })");
    const gpu::Buffer result("a test", std::vector{0});
    CHECK_THROWS_WITH(program.set("fromm", 1), ContainsSubstring("fromm, which no shader declares"));
    CHECK_THROWS_WITH(program.bind("Reslut", result), ContainsSubstring("Reslut, which no shader declares"));
    CHECK_THROWS_WITH(program.bind("Result", result).run(1), ContainsSubstring("form unset"));
    program.set("form", Form::Capsule).run(1);
    CHECK(result.readOne<MaterialType>() == MaterialType::Emissive);
}
