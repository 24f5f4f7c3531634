#include "packing/pins/pins.hpp"

#include "packing/pins/pin_fit.hpp"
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
        asked_ = std::move(question);
    }

    std::vector<Sphere> trimmedTo(const Node& container, Assets& assets) {
        const std::array trees{NamedTree{"container", NodeKind::Shape, &container}};
        const TreeProgram tree(trees, asked_.grid, assets);
        trimmer_.load({"pins/container_room.comp.glsl", {}, {{"trees", tree.glsl()}}});
        tree.bind(trimmer_);
        useGrid(trimmer_, asked_.grid);
        const gpu::Buffer buffer("the pins", spheres_);
        trimmer_.bind("Pins", buffer).set("pinCount", static_cast<std::uint32_t>(spheres_.size())).run(spheres_.size());

        constexpr float packerSlack = 0.005F; // so that a packing's own spheres come back unchanged
        std::vector<Sphere> trimmed = buffer.read<Sphere>(spheres_.size());
        for (std::size_t pin = 0; pin < trimmed.size(); ++pin) {
            if (trimmed[pin].radius > spheres_[pin].radius - packerSlack)
                trimmed[pin] = spheres_[pin];
            else
                fit_->checkTrimmed(pin, trimmed[pin]);
        }
        return trimmed;
    }

    SeedFinder finder_;
    gpu::Program trimmer_;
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
