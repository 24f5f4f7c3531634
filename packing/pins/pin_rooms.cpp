#include "packing/pins/pin_rooms.hpp"

#include "packing/spheres/sphere_set.hpp"
#include "shaders/pins/records.hpp"

namespace orbfill {
namespace {

void runOver(gpu::Program& program, std::span<glsl::PinRoom> pins, std::size_t invocationsEach,
             const Progress& progress) {
    constexpr std::size_t mostInBuffer = 1 << 20;
    gpu::Buffer buffer("the pins", std::min(mostInBuffer, pins.size()) * sizeof(glsl::PinRoom));
    for (std::size_t first = 0; first < pins.size(); first += mostInBuffer) {
        const auto some = pins.subspan(first, std::min(mostInBuffer, pins.size() - first));
        buffer.write<glsl::PinRoom>(some);
        program.bind("Pins", buffer).set("pinCount", static_cast<std::uint32_t>(some.size()));
        program.run(some.size() * invocationsEach,
                    stepOf(progress, first / mostInBuffer, (pins.size() - 1) / mostInBuffer + 1));
        buffer.readBytes(std::as_writable_bytes(some));
    }
}

} // namespace

std::vector<float> PinRooms::measure(const Node& container, Part part, const Packing& packing, Assets& assets,
                                     const Progress& progress) {
    const std::array trees{NamedTree{.name = "container", .kind = NodeKind::Shape, .root = &container, .part = part}};
    const TreeProgram tree(trees, packing.grid, assets);
    const auto loaded = [&](gpu::Program& program, std::string file) -> gpu::Program& {
        tree.bind(program.load({std::move(file), {}, {{"trees", tree.glsl()}}}));
        useGrid(program, packing.grid);
        return program;
    };

    std::vector<glsl::PinRoom> pins;
    pins.reserve(packing.spheres.size());
    for (const Sphere& sphere : packing.spheres)
        pins.push_back({.ball = {sphere.centre, sphere.radius}, .index = static_cast<std::uint32_t>(pins.size())});
    runOver(loaded(depths_, "pins/container_room.comp.glsl"), pins, 1, progress);

    std::vector<float> rooms(pins.size());
    std::transform(pins.begin(), pins.end(), rooms.begin(), [](const glsl::PinRoom& pin) { return pin.ball.w; });
    constexpr float rounding = 0.005F;
    std::erase_if(pins, [](const glsl::PinRoom& pin) { return pin.room > pin.ball.w - rounding; });
    if (!pins.empty())
        runOver(loaded(exits_, "pins/container_exit.comp.glsl"), pins, glsl::raysPerPin, progress);
    for (const glsl::PinRoom& pin : pins)
        rooms[pin.index] = pin.room;
    return rooms;
}

} // namespace orbfill
