#include "packing/pins/pins.hpp"

#include "packing/io/cache.hpp"
#include "packing/pins/pin_fit.hpp"
#include "packing/scene/scene_checks.hpp"
#include "packing/spheres/sphere_set.hpp"

#include <algorithm>

namespace orbfill {
namespace {

namespace fs = std::filesystem;

/// All that decides the spheres, bar the container.
struct Question {
    Grid grid;
    glm::vec3 size{0};
    float gap = 0;
    std::vector<Pin> pinned;
    fs::path file;
    fs::file_time_type fileTime;
    std::uintmax_t fileBytes = 0;

    Question() = default;
    explicit Question(const Rules& rules)
        : grid(gridOf(rules)), size(rules.size), gap(rules.gap), pinned(rules.pinned), file(rules.pinnedFrom) {
        std::error_code readerWillTell;
        fileTime = fs::last_write_time(file, readerWillTell);
        fileBytes = fs::file_size(file, readerWillTell);
    }

    bool sameFile(const Question& other) const {
        return file == other.file && fileTime == other.fileTime && fileBytes == other.fileBytes;
    }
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
        if (fit_ && question.sameFile(asked_))
            append(fit_->pinsOfFile());
        else if (!question.file.empty())
            append(readPins(question.file));
        PinFit fit(rules, std::move(pins), inScene);
        if (fit_)
            fit.reuseSeeds(*fit_);
        fit.findSeeds(finder_, progress);
        spheres_ = fit.shrinkToFit();
        fit_ = std::move(fit);
        if (!question.sameFile(asked_))
            containerOfFile_.reset();
        asked_ = std::move(question);
    }

    std::vector<Sphere> trimmedTo(const Node& container, Assets& assets) {
        const std::array trees{NamedTree{"container", NodeKind::Shape, &container}};
        const TreeProgram tree(trees, asked_.grid, assets);
        const std::vector<Sphere> safe = safeSpheres(tree);

        constexpr float packerSlack = 0.005F; // so that a packing's own spheres come back unchanged
        std::vector<std::size_t> doubted;
        std::vector<Doubt> doubts;
        for (std::size_t pin = 0; pin < safe.size(); ++pin)
            if (safe[pin].radius <= spheres_[pin].radius - packerSlack) {
                doubted.push_back(pin);
                doubts.push_back({spheres_[pin], safe[pin].radius});
            }
        findExits(tree, doubts);

        std::optional<bool> packedHere;
        const auto fileWasPackedHere = [&] {
            if (!packedHere)
                packedHere = fileWasPackedIn(container);
            return *packedHere;
        };
        std::vector<Sphere> trimmed = spheres_;
        for (std::size_t index = 0; index < doubts.size(); ++index)
            if (const auto& [sphere, room] = doubts[index]; room <= sphere.radius - packerSlack)
                trimmed[doubted[index]].radius =
                    std::min(sphere.radius, fit_->trimmedRadius(doubted[index], room, fileWasPackedHere));
        return trimmed;
    }

    void load(gpu::Program& program, std::string file, const TreeProgram& tree) const {
        program.load({std::move(file), {}, {{"trees", tree.glsl()}}});
        tree.bind(program);
        useGrid(program, asked_.grid);
    }

    std::vector<Sphere> safeSpheres(const TreeProgram& tree) {
        load(trimmer_, "pins/container_room.comp.glsl", tree);
        const gpu::Buffer buffer("the pins", spheres_);
        trimmer_.bind("Pins", buffer).set("pinCount", static_cast<std::uint32_t>(spheres_.size())).run(spheres_.size());
        return buffer.read<Sphere>(spheres_.size());
    }

    void findExits(const TreeProgram& tree, std::vector<Doubt>& doubts) {
        if (doubts.empty())
            return;
        constexpr std::size_t rays = 64;
        load(exitFinder_, "pins/container_exit.comp.glsl", tree);
        const gpu::Buffer buffer("the pins", doubts);
        exitFinder_.bind("Doubts", buffer).set("doubtCount", static_cast<std::uint32_t>(doubts.size()));
        exitFinder_.run(rays * doubts.size());
        doubts = buffer.read<Doubt>(doubts.size());
    }

    /// Whether `pinnedFrom` is a cache of this container, whose meshes and images have not been saved since.
    bool fileWasPackedIn(const Node& container) {
        if (!containerOfFile_) {
            const auto scene = isCacheFile(asked_.file) ? readCache(asked_.file).scene : std::nullopt;
            containerOfFile_ = scene ? scene->rules.container : OptionalNode{};
        }
        Scene alone;
        alone.rules.container.held = {container};
        const std::vector<fs::path> files = filesOf(alone);
        return *containerOfFile_ == alone.rules.container &&
               std::all_of(files.begin(), files.end(), [&](const fs::path& file) {
                   std::error_code gone;
                   return fs::last_write_time(file, gone) <= asked_.fileTime;
               });
    }

    SeedFinder finder_;
    gpu::Program trimmer_, exitFinder_;
    std::optional<OptionalNode> containerOfFile_; ///< read only when a pin's fate hangs on it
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
