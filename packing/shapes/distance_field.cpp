#include "packing/shapes/distance_field.hpp"

#include "packing/base/clock.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

namespace orbfill {
namespace {

constexpr std::string_view fieldPurpose = "a distance field";
constexpr std::uint64_t wordBytes = sizeof(std::uint32_t);
constexpr std::uint64_t placeBytes = sizeof(glm::ivec4);
using glsl::brickNodes;
constexpr std::uint64_t blockCells = 8;

std::uint64_t product(glm::ivec3 size) {
    return static_cast<std::uint64_t>(size.x) * size.y * size.z;
}

std::uint32_t narrow(std::uint64_t count) {
    return static_cast<std::uint32_t>(count);
}

void load(gpu::Program& program, std::string_view name, const gpu::ShaderSource::Texts& texts = {}) {
    program.load({.file = fmt::format("shapes/bake/{}.comp.glsl", name), .generated = texts});
}

gpu::Buffer zeroCounters() {
    return {fieldPurpose, std::vector{glsl::BakeCounts{}}};
}

} // namespace

void runOverItems(gpu::Program& program, std::uint64_t items, const Progress& progress) {
    program.set("endItem", narrow(items)).run(items, [&](double done) {
        program.checkLoops("a mesh or the container takes more steps for one point", "simplify it");
        progress(done);
    });
}

FieldLayout FieldLayout::shifted(std::uint32_t words) const {
    FieldLayout moved = *this;
    for (std::uint32_t* start : {&moved.surface, &moved.nodes, &moved.table})
        *start += words;
    return moved;
}

void FieldLayout::bind(gpu::Program& program) const {
    program.set("mapOriginAndCell", glm::vec4(origin, cell)).set("mapBricks", bricks).set("mapLevels", levels);
    program.set("mapStarts", glm::uvec3(surface, nodes, table));
}

void bindTreeWords(gpu::Program& program, const gpu::Buffer& words) {
    program.bind("TreeWords", words).bind("treeTexels", words, gpu::Format::R32ui);
}

/// One try at one size of cell. It works in one buffer, behind a copy of the words that the source reads.
class FieldBaker::Bake {
public:
    Bake(FieldBaker& baker, const BakeSource& source, const FieldLayout& layout, const Progress& progress)
        : baker_(baker), source_(source), progress_(progress), layout_(layout),
          topLevel_(static_cast<int>(std::bit_width(
              static_cast<unsigned>(std::max({layout.bricks.x, layout.bricks.y, layout.bricks.z}) - 1)))) {
        const std::uint64_t sourceBytes = source.treeWords != nullptr ? source.treeWords->size() : 0;
        words_ = gpu::Buffer(fieldPurpose, std::max<std::uint64_t>(sourceBytes, 1 << 20));
        if (source.treeWords != nullptr)
            words_.copyFrom(*source.treeWords, sourceBytes);
        start_ = end_ = sourceBytes / wordBytes;
    }

    /// None if it grew too large.
    std::optional<DistanceField> run(bool withSurface) {
        if ((withSurface && !buildSurface()) || !buildMap())
            return std::nullopt;
        DistanceField field{layout_.shifted(0 - narrow(start_)),
                            gpu::Buffer(fieldPurpose, (end_ - start_) * wordBytes)};
        field.words.copyFrom(words_, (end_ - start_) * wordBytes, start_ * wordBytes);
        return field;
    }

private:
    struct Level {
        std::uint64_t start;
        std::uint64_t items;
    };

    bool grow(std::uint64_t words) {
        constexpr std::uint64_t addressableBytes = 512 << 20;
        if ((end_ + words) * wordBytes > std::min(addressableBytes, gpu::device().maxBufferBytes))
            return false;
        words_.reserve(fieldPurpose, (end_ + words) * wordBytes, end_ * wordBytes);
        end_ += words;
        return true;
    }

    void startAtRoot() {
        places_ = gpu::Buffer(fieldPurpose, placeBytes);
        places_.fill(0);
    }

    /// The part of the progress that a level takes, if the pass takes `whole` and each finer level costs three times
    /// more.
    static glm::dvec2 shareOfLevel(glm::dvec2 whole, int level) {
        return whole.x + (whole.y - whole.x) * std::pow(3.0, -level) * glm::dvec2(1 / 3.0, 1);
    }

    void runLevel(gpu::Program& program, int level, Level range, glm::dvec2 share) {
        source_.bind(program);
        layout_.bind(program);
        bindTreeWords(program, words_);
        program.bind("Places", places_).bind("NextPlaces", nextPlaces_).bind("Counters", counter_);
        program.set("level", level).set("levelStart", narrow(range.start));
        runOverItems(program, range.items, [&](double done) { progress_(glm::mix(share.x, share.y, done)); });
    }

    /// Runs a pass that lists places for the next, and gives their number.
    std::uint64_t choosePlaces(gpu::Program& program, int level, Level range, std::uint64_t mostPlaces,
                               glm::dvec2 share) {
        nextPlaces_.reserve(fieldPurpose, std::min(mostPlaces * placeBytes, gpu::device().maxBufferBytes));
        counter_.fill(0, 0, wordBytes);
        runLevel(program, level, range, share);
        std::swap(places_, nextPlaces_);
        return counter_.readOne<glsl::BakeCounts>().first;
    }

    bool buildSurface() {
        layout_.levels = topLevel_ + 3;
        layout_.surface = narrow(end_);
        std::vector<Level> levels(layout_.levels);
        startAtRoot();
        std::uint64_t blocks = 1;
        for (int level = layout_.levels - 1; level >= 0; --level) {
            const Level range = levels[level] = {end_, blocks * blockCells};
            if (!grow(range.items * (level > 0 ? 2 : 1)) ||
                range.items * (level > 0 ? placeBytes : 1) > gpu::device().maxBufferBytes)
                return false;
            if (level > 0)
                blocks = choosePlaces(baker_.splitCells_.set("childStart", narrow(end_ - layout_.surface)), level,
                                      range, range.items, shareOfLevel({0, splitDone}, level - 1));
        }
        runLevel(baker_.findDiscs_, 0, levels[0], {splitDone, surfaceDone});
        for (int level = 1; level < layout_.levels; ++level)
            runLevel(baker_.fitDiscs_, level, levels[level], glm::dvec2(surfaceDone));
        return true;
    }

    std::uint64_t tableSize(int level) const { return product(((layout_.bricks - 1) >> level) + 1); }

    bool buildMap() {
        std::vector<Level> tables(topLevel_ + 1);
        for (int level = topLevel_; level >= 0; --level) {
            tables[level] = {end_, tableSize(level)};
            if (!grow(tableSize(level)))
                return false;
        }
        layout_.table = narrow(tables[0].start);
        layout_.nodes = narrow(end_);
        words_.fill(topLevel_, tables[topLevel_].start * wordBytes, wordBytes); // brick 0 covers everything
        startAtRoot();
        std::uint64_t bricks = 1;
        for (int level = topLevel_; level >= 0; --level) {
            const glm::dvec2 share = shareOfLevel({layout_.levels > 0 ? surfaceDone : 0, 1}, level);
            if (level < topLevel_) {
                gpu::Program& choose = baker_.chooseBricks_;
                choose.set("parentStart", narrow(tables[level + 1].start))
                    .set("brickCount", narrow((end_ - layout_.nodes) / brickNodes));
                bricks = choosePlaces(choose, level, tables[level], 8 * bricks, glm::dvec2(share.x));
            }
            const Level nodes{end_, bricks * brickNodes};
            if (!grow(nodes.items))
                return false;
            runLevel(baker_.fillBricks_.set("hasParents", level < topLevel_), level, nodes, share);
        }
        return true;
    }

    static constexpr double splitDone = 0.15; ///< shares of the time
    static constexpr double surfaceDone = 0.6;

    FieldBaker& baker_;
    const BakeSource& source_;
    const Progress& progress_;
    FieldLayout layout_;
    int topLevel_;
    gpu::Buffer words_, places_, nextPlaces_{fieldPurpose, placeBytes};
    gpu::Buffer counter_ = zeroCounters();
    std::uint64_t start_ = 0;
    std::uint64_t end_ = 0;
};

DistanceField FieldBaker::bake(const BakeSource& source, Measure measure, glm::vec3 low, glm::vec3 high, float cell,
                               const Progress& progress) {
    if (measure != Measure::AsGiven) {
        load(splitCells_, "split_cells", source.texts);
        load(findDiscs_, "find_discs", source.texts);
        load(fitDiscs_, "fit_discs");
    }
    load(chooseBricks_, "choose_bricks");
    load(fillBricks_, "fill_bricks", source.texts);
    for (FieldLayout layout{low, cell};; layout.cell *= 1.5F) {
        layout.bricks = glm::max(glm::ceil((high - low) / (layout.cell * FieldLayout::brickCells)), 1.F);
        if (auto field = Bake(*this, source, layout, progress).run(measure == Measure::FromTheSurface))
            return std::move(*field);
        if (product(layout.bricks) == 1)
            throw Error("the container's meshes and images leave no room for its distance field");
    }
}

double FieldBaker::volume(const BakeSource& source, const DistanceField& field, glm::vec3 block,
                          const Progress& progress) {
    constexpr double leastRegions = 4096;
    constexpr double samplesInRegion = 64;
    constexpr std::uint64_t quarters = 4;
    const double blockVolume = double{block.x} * block.y * block.z;
    const double edge =
        std::clamp(std::cbrt(blockVolume / leastRegions), 2.0 * field.layout.cell, 8.0 * field.layout.cell);
    const glm::ivec3 regions(glm::ceil(glm::dvec3(block) / edge));

    const gpu::Buffer counters = zeroCounters();
    load(measureVolume_, "measure_volume", source.texts);
    source.bind(measureVolume_);
    field.layout.bind(measureVolume_);
    measureVolume_.bind("ContainerWords", field.words).bind("Counters", counters);
    measureVolume_.bind("Places", counters).bind("NextPlaces", counters); // unused, but not every compiler drops them
    runOverItems(measureVolume_.set("blockSize", block).set("regions", regions), quarters * product(regions), progress);
    const auto counts = counters.readOne<glsl::BakeCounts>();
    return blockVolume * (counts.first / double{quarters} + counts.second / samplesInRegion) /
           static_cast<double>(product(regions));
}

} // namespace orbfill
