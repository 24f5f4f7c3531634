#include "packing/shapes/tree_code.hpp"

#include "packing/shapes/assets.hpp"

#include <bit>

namespace orbfill {
namespace {

/// What every device allows in a uniform block, which is faster to read than a storage block.
constexpr std::size_t uniformSlots = 1024;

} // namespace

Measure measureFor(const Node& shape, Part part) {
    if (part == Part::Section)
        return Measure::FromTheSurface;
    Measure measure = Measure::AsGiven;
    if (shape.type->distorts != nullptr)
        measure = shape.type->distorts(shape) ? Measure::FromTheSurface : Measure::AsGivenForNow;
    if (const Argument* children = shape.find("children"))
        for (const Node* child : presentNodes(std::get<Nodes>(*children)))
            measure = std::max(measure, measureFor(*child));
    return measure;
}

std::size_t TreeCode::addSlot(glm::uvec4 value) {
    slots_.push_back(value);
    return slots_.size() - 1;
}

std::size_t TreeCode::addFloats(glm::vec4 value) {
    return addSlot(std::bit_cast<glm::uvec4>(value));
}

std::size_t TreeCode::addField(const std::shared_ptr<const DistanceField>& field, glm::vec3 shift) {
    readsWords_ = true;
    FieldLayout layout = field ? field->layout.shifted(addWords({field, &field->words})) : FieldLayout{};
    layout.origin += shift;
    const std::size_t first = slots_.size();
    for (const glm::uvec4& slot : std::bit_cast<std::array<glm::uvec4, 3>>(layout))
        addSlot(slot);
    return first;
}

std::uint32_t TreeCode::addWords(const SharedWords& words) {
    std::uint64_t bytes = 0;
    auto held = words_.begin();
    for (; held != words_.end() && *held != words; ++held)
        bytes += (*held)->size();
    if (held == words_.end())
        words_.push_back(words);
    return static_cast<std::uint32_t>(bytes / sizeof(std::uint32_t));
}

std::vector<glm::uvec4> TreeCode::numbers() const {
    std::vector<glm::uvec4> all = slots_;
    for (const auto& [slot, curve] : curves_) {
        all[slot] = glm::uvec4(all.size(), curve.points.size(), 0, 0);
        for (const glm::vec2 point : curve.points)
            all.push_back(std::bit_cast<glm::uvec4>(glm::vec4(point, 0, 0)));
    }
    all.resize(std::max(all.size(), uniformSlots), glm::uvec4(0));
    return all;
}

std::string TreeCode::glsl() const {
    if (functionNames_.empty())
        return functions_;
    std::vector<std::string_view> files{"numbers", "shapes", "fields"};
    if (readsWords_)
        files.insert(files.end(), {"image", "extruded", "surface_tree"});
    std::string text = fmt::format("#define UNIFORM_SLOTS {}\n", numbers().size() == uniformSlots ? uniformSlots : 0);
    if (grid_.wraps()) {
        text += "#define FIELDS_TILE\n";
        files.emplace_back("tiles");
    }
    for (const std::string_view file : files)
        text += fmt::format("#include \"shapes/{}.glsl\"\n", file);
    return text + functions_;
}

TreeBuffers TreeCode::upload() const {
    return {gpu::Buffer("the numbers of the shapes and fields", numbers()), assets_.joined(words_)};
}

void TreeBuffers::bind(gpu::Program& program) const {
    bindTreeWords(program.bind("TreeNumbers", numbers), *words);
}

} // namespace orbfill
