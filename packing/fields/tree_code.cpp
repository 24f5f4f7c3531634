#include "packing/fields/tree_code.hpp"

#include "packing/base/overloaded.hpp"
#include "packing/fields/asset_store.hpp"

#include <bit>
#include <cctype>

namespace orbfill {
namespace {

/// What every device allows in a uniform block, which is faster to read than a storage block.
constexpr std::size_t uniformSlots = 1024;

glm::uvec4 bitsOf(glm::vec4 value) {
    return std::bit_cast<glm::uvec4>(value);
}

bool isShape(const Node& node) {
    return node.type->kind == NodeKind::Shape;
}

} // namespace

Measure measureFor(const Node& shape) {
    Measure measure = Measure::AsGiven;
    if (shape.type->distorts != nullptr)
        measure = shape.type->distorts(shape) ? Measure::FromTheSurface : Measure::AsGivenForNow;
    if (const Argument* children = shape.find("children"))
        for (const Node* child : presentNodes(std::get<Nodes>(*children)))
            measure = std::max(measure, measureFor(*child));
    return measure;
}

/// Writes the function of one node, after those of the nodes it holds.
class TreeCode::NodeWriter {
public:
    /// `scale` is the size in the world of one unit of the node's parent.
    NodeWriter(TreeCode& code, const Node& node, float scale)
        : code_(code), node_(node), scale_(scale * node.transform.scale),
          call_(fmt::format("{}{}", node.type->name, isShape(node) ? "Shape" : "Field")) {}

    std::string write() {
        if (isShape(node_))
            enterOwnSpace();
        for (std::size_t index = 0; index < node_.arguments.size(); ++index)
            if (auto text = argumentText(node_.arguments[index], node_.type->arguments[index]); !text.empty())
                arguments_ += ", " + text;
        writeCall();
        for (const auto& operand : operands_)
            line("result = taintedBounds(result, {});", operand);
        line("return result{};", isShape(node_) ? " * " + code_.addNumber(node_.transform.scale) : "");
        std::string name = fmt::format("treeNode{}", code_.functionCount_++);
        code_.append(fmt::format("vec2 {}(Probe at) {{\n    vec2 result;\n{}}}\n", name, body_));
        return name;
    }

private:
    template <class... Args>
    void line(fmt::format_string<Args...> format, Args&&... args) {
        body_ += fmt::format("    {}\n", fmt::format(format, std::forward<Args>(args)...));
    }

    void enterOwnSpace() {
        const glm::mat4 back = glm::transpose(Transform{.rotation = node_.transform.rotation}.matrix());
        const std::size_t first = code_.addSlot(bitsOf(back[0]));
        code_.addSlot(bitsOf(back[1]));
        code_.addSlot(bitsOf(back[2]));
        const std::size_t place = code_.addSlot(bitsOf({node_.transform.position, 1 / node_.transform.scale}));
        line("at = placedProbe(at, treeMat3({}u), treeVec4({}u));", first, place);
    }

    std::string wholeText(std::uint32_t value) {
        return fmt::format("treeNumbers[{}].x", code_.addSlot({value, 0, 0, 0}));
    }

    std::string argumentText(const Argument& argument, const ArgumentSpec& spec) {
        const auto toText = Overloaded{
            [&](bool value) { return wholeText(value ? 1 : 0) + " != 0u"; },
            [&](std::uint32_t value) { return wholeText(value); },
            [&](Option option) { return wholeText(static_cast<std::uint32_t>(option.index)); },
            [&](float value) { return code_.addNumber(value); },
            [&](glm::vec3 value) {
                return fmt::format("treeVec4({}u).xyz", code_.addSlot(bitsOf({value, 0})));
            },
            [&](const Curve& curve) {
                code_.curves_.emplace_back(code_.addSlot({}), curve);
                return fmt::format("treeNumbers[{}].xy", code_.curves_.back().first);
            },
            [&](const std::filesystem::path& path) { return isShape(node_) ? meshText(path) : imageText(path); },
            [&](const Nodes& nodes) { return heldText(nodes, spec); },
        };
        return std::visit(toText, argument);
    }

    std::string meshText(const std::filesystem::path& path) {
        return code_.addField(code_.store_.meshField(path, code_.grid_.voxel / scale_, code_.grid_));
    }

    std::string imageText(const std::filesystem::path& path) {
        const auto image = code_.store_.image(path);
        code_.readsWords_ = true;
        return fmt::format("treeNumbers[{}].xyz",
                           code_.addSlot({code_.addWords({image, &image->words}), image->size, 0}));
    }

    /// Empty where the node's form takes them in another way.
    std::string heldText(const Nodes& nodes, const ArgumentSpec& spec) {
        const NodeForm form = node_.type->form;
        std::vector<std::string> functions;
        float extent = 0;
        for (const Node* held : presentNodes(nodes)) {
            functions.push_back(
                NodeWriter(code_, *held, scale_ * (spec.inCells ? node_.get<float>("scale") : 1)).write());
            extent = form == NodeForm::Scatter ? std::max(extent, extentOf(*held)) : 0;
        }
        if (form == NodeForm::Bounds || (form == NodeForm::Fold && !spec.many))
            return operandText(joinedCalls(functions, spec.holds, "at"), spec.holds);
        children_ = std::move(functions);
        constexpr float endless = 1e18F; // its square is still finite
        return form == NodeForm::Scatter ? code_.addNumber(std::min(extent, endless)) : "";
    }

    /// No shape is a point, and no field is 1.
    static std::string joinedCalls(const std::vector<std::string>& functions, NodeKind kind, std::string_view probe) {
        if (functions.empty())
            return kind == NodeKind::Field ? "vec2(1)" : fmt::format("boundsAround(length({0}.p), {0}.reach)", probe);
        if (functions.size() == 1)
            return fmt::format("{}({})", functions.front(), probe);
        const auto middle = functions.begin() + std::ssize(functions) / 2;
        return fmt::format("min({}, {})", joinedCalls({functions.begin(), middle}, kind, probe),
                           joinedCalls({middle, functions.end()}, kind, probe));
    }

    /// A field sees the fields it holds as 0..1, and is not finite wherever they are not.
    std::string operandText(const std::string& call, NodeKind kind) {
        if (isShape(node_) || kind == NodeKind::Shape)
            return call;
        operands_.push_back(fmt::format("operand{}", operands_.size()));
        line("vec2 {} = {};", operands_.back(), call);
        return fmt::format("unitBounds({})", operands_.back());
    }

    void writeFold() {
        const NodeKind kind = node_.type->kind;
        for (const auto& child : children_) {
            const std::string value = child + "(at)";
            if (&child == &children_.front())
                line("result = {};", value);
            else if (isShape(node_))
                line("result = {}(result, {}{});", call_, value, arguments_);
            else
                line("result = taintedBounds({}(unitBounds(result), {}{}), result);", call_, operandText(value, kind),
                     arguments_);
        }
    }

    void writeCall() {
        std::string walkType = fmt::format("{}Walk", node_.type->name);
        walkType.front() = static_cast<char>(std::toupper(walkType.front()));
        switch (node_.type->form) {
        case NodeForm::Solid:
            return line("result = boundsAround({}(at.p{}), at.reach);", call_, arguments_);
        case NodeForm::Bounds:
            return line("result = {}(at{});", call_, arguments_);
        case NodeForm::Fold:
            return writeFold();
        case NodeForm::Warp:
            line("at = {}(at{});", call_, arguments_);
            return line("result = {};", joinedCalls(children_, NodeKind::Shape, "at"));
        case NodeForm::Scatter:
            line("{} walk = {}(at{});", walkType, call_, arguments_);
            line("for (Probe next; nextProbe(walk, next);)");
            line("    takeBounds(walk, {});", joinedCalls(children_, NodeKind::Shape, "next"));
            return line("result = walk.result;");
        }
    }

    TreeCode& code_;
    const Node& node_;
    float scale_;
    std::string call_;
    std::string arguments_;
    std::string body_;
    std::vector<std::string> children_;
    std::vector<std::string> operands_;
};

std::string TreeCode::addTree(const Node& root) {
    return NodeWriter(*this, root, 1).write();
}

std::size_t TreeCode::addSlot(glm::uvec4 value) {
    slots_.push_back(value);
    return slots_.size() - 1;
}

std::string TreeCode::addNumber(float value) {
    return fmt::format("treeVec4({}u).x", addSlot(bitsOf({value, 0, 0, 0})));
}

std::string TreeCode::addField(const std::shared_ptr<const DistanceField>& field) {
    readsWords_ = true;
    const FieldLayout layout = field ? field->layout.shifted(addWords({field, &field->words})) : FieldLayout{};
    const std::size_t first = slots_.size();
    for (const glm::uvec4& slot : std::bit_cast<std::array<glm::uvec4, 3>>(layout))
        addSlot(slot);
    return fmt::format("treeLayout({}u)", first);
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
            all.push_back(bitsOf({point, 0, 0}));
    }
    all.resize(std::max(all.size(), uniformSlots), glm::uvec4(0));
    return all;
}

std::string TreeCode::glsl() const {
    if (functionCount_ == 0)
        return functions_;
    const std::string numbersBlock =
        numbers().size() == uniformSlots
            ? fmt::format("layout(std140) uniform TreeNumbers {{ uvec4 treeNumbers[{}]; }};", uniformSlots)
            : "layout(std430) readonly buffer TreeNumbers { uvec4 treeNumbers[]; };";
    std::vector<std::string_view> files{"numbers", "shapes", "fields"};
    if (readsWords_)
        files.insert(files.end(), {"image", "surface_tree"});
    std::string text = numbersBlock + "\n";
    for (const std::string_view file : files)
        text += fmt::format("#include \"fields/{}.glsl\"\n", file);
    return text + functions_;
}

TreeBuffers TreeCode::upload() const {
    return {gpu::Buffer("the numbers of the shapes and fields", numbers()), store_.joined(words_)};
}

void TreeBuffers::bind(gpu::Program& program) const {
    program.bind("TreeNumbers", numbers).bind("TreeWords", *words);
}

} // namespace orbfill
