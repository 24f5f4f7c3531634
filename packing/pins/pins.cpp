#include "packing/pins/pins.hpp"

#include "packing/io/cache.hpp"
#include "packing/io/file_version.hpp"
#include "packing/pins/pin_fit.hpp"
#include "packing/spheres/sphere_set.hpp"

#include <algorithm>

namespace orbfill {
namespace {

/// All that decides the spheres, bar the container.
struct Question {
    Grid grid;
    glm::vec3 size{0};
    float gap = 0;
    std::vector<Pin> pinned;
    FileVersion file;

    Question() = default;
    explicit Question(const Rules& rules)
        : grid(gridOf(rules)), size(rules.size), gap(rules.gap), pinned(rules.pinned), file(rules.pinnedFrom) {}

    bool operator==(const Question&) const = default;
};

/// A sphere that the container's depth does not vouch for, as shaders/pins/container_exit.comp.glsl declares it.
struct Doubt {
    Sphere sphere;
    float room;
};

std::vector<ListedPin> shownPins(const std::vector<Pin>& pinned) {
    std::vector<ListedPin> pins;
    for (std::uint32_t index = 0; index < pinned.size(); ++index)
        if (!pinned[index].hidden)
            pins.push_back({pinned[index].position, pinned[index].radius, 0, index});
    return pins;
}

} // namespace

class PinPlacer::Work {
public:
    std::vector<Sphere> place(const Rules& rules, Assets& assets, const Progress& progress) {
        if (Question question(rules); !fit_ || question != asked_)
            refit(rules, std::move(question), progress);
        const Node* container = rules.container.active();
        return container != nullptr && !spheres_.empty() ? trimmedTo(*container, assets) : spheres_;
    }

private:
    void refit(const Rules& rules, Question question, const Progress& progress) {
        std::vector<ListedPin> pins = shownPins(rules.pinned);
        const std::size_t inScene = pins.size();
        const auto append = [&](std::span<const ListedPin> more) { pins.insert(pins.end(), more.begin(), more.end()); };
        if (fit_ && question.file == asked_.file)
            append(fit_->pinsOfFile());
        else if (!question.file.path.empty())
            append(readPins(question.file.path));
        PinFit fit(rules, std::move(pins), inScene);
        if (fit_)
            fit.reuseSeeds(*fit_);
        fit.findSeeds(finder_, progress);
        spheres_ = fit.shrinkToFit();
        fit_ = std::move(fit);
        asked_ = std::move(question);
    }

    std::vector<Sphere> trimmedTo(const Node& container, Assets& assets) {
        const std::vector<float> rooms = roomsIn(container, {asked_.grid, spheres_}, assets);
        std::optional<std::vector<bool>> fitOwnGrid;
        const auto fitsOwnGrid = [&](std::size_t inFile) {
            if (!fitOwnGrid)
                fitOwnGrid = whichFitOwnGrid(container, assets);
            return inFile < fitOwnGrid->size() && (*fitOwnGrid)[inFile];
        };
        std::vector<Sphere> trimmed = spheres_;
        for (std::size_t pin = 0; pin < trimmed.size(); ++pin)
            if (rooms[pin] < trimmed[pin].radius)
                trimmed[pin].radius = std::min(trimmed[pin].radius, fit_->trimmedRadius(pin, rooms[pin], fitsOwnGrid));
        return trimmed;
    }

    /// For each sphere of a cache in `pinnedFrom`, whether the container as it is now holds it, seen on the cache's
    /// grid.
    std::vector<bool> whichFitOwnGrid(const Node& container, Assets& assets) {
        if (!isCacheFile(asked_.file.path))
            return {};
        const Packing packing = readCache(asked_.file.path).packing;
        std::vector<bool> fit;
        for (const float room : roomsIn(container, packing, assets))
            fit.push_back(room == packing.spheres[fit.size()].radius);
        return fit;
    }

    /// Each sphere's radius if it fits, and else the room that it has.
    std::vector<float> roomsIn(const Node& container, const Packing& packing, Assets& assets) {
        const std::array trees{NamedTree{"container", NodeKind::Shape, &container}};
        const TreeProgram tree(trees, packing.grid, assets);
        const std::vector<Sphere> safe = safeSpheres(tree, packing);

        constexpr float packerSlack = 0.005F; // so that a packing's own spheres come back unchanged
        std::vector<float> rooms;
        std::vector<std::size_t> doubted;
        std::vector<Doubt> doubts;
        for (std::size_t pin = 0; pin < safe.size(); ++pin) {
            rooms.push_back(packing.spheres[pin].radius);
            if (safe[pin].radius <= rooms[pin] - packerSlack) {
                doubted.push_back(pin);
                doubts.push_back({packing.spheres[pin], safe[pin].radius});
            }
        }
        findExits(tree, packing.grid, doubts);
        for (std::size_t index = 0; index < doubts.size(); ++index)
            if (const auto& [sphere, room] = doubts[index]; room <= sphere.radius - packerSlack)
                rooms[doubted[index]] = room;
        return rooms;
    }

    static void load(gpu::Program& program, std::string file, const TreeProgram& tree, const Grid& grid) {
        program.load({std::move(file), {}, {{"trees", tree.glsl()}}});
        tree.bind(program);
        useGrid(program, grid);
    }

    std::vector<Sphere> safeSpheres(const TreeProgram& tree, const Packing& packing) {
        const std::size_t count = packing.spheres.size();
        load(trimmer_, "pins/container_room.comp.glsl", tree, packing.grid);
        const gpu::Buffer buffer("the pins", packing.spheres);
        trimmer_.bind("Pins", buffer).set("pinCount", static_cast<std::uint32_t>(count)).run(count);
        return buffer.read<Sphere>(count);
    }

    void findExits(const TreeProgram& tree, const Grid& grid, std::vector<Doubt>& doubts) {
        if (doubts.empty())
            return;
        constexpr std::size_t rays = 64;
        load(exitFinder_, "pins/container_exit.comp.glsl", tree, grid);
        const gpu::Buffer buffer("the pins", doubts);
        exitFinder_.bind("Doubts", buffer).set("doubtCount", static_cast<std::uint32_t>(doubts.size()));
        exitFinder_.run(rays * doubts.size());
        doubts = buffer.read<Doubt>(doubts.size());
    }

    SeedFinder finder_;
    gpu::Program trimmer_, exitFinder_;
    Question asked_;
    std::optional<PinFit> fit_;
    std::vector<Sphere> spheres_;
};

PinPlacer::PinPlacer() = default;
PinPlacer::~PinPlacer() = default;

const std::vector<Sphere>& PinPlacer::place(const Rules& rules, Assets& assets, const Progress& progress) {
    placed_.clear();
    if (rules.pinned.empty() && rules.pinnedFrom.empty())
        return placed_;
    if (!work_)
        work_ = std::make_unique<Work>();
    placed_ = work_->place(rules, assets, progress);
    return placed_;
}

} // namespace orbfill
