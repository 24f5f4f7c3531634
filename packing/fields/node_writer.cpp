#include "packing/base/overloaded.hpp"
#include "packing/fields/asset_store.hpp"

#include <glm/gtc/quaternion.hpp>

#include <cctype>

namespace orbfill {
namespace {

bool isShape(const Node& node) {
    return node.type->kind == NodeKind::Shape;
}

std::string structureOf(const Node& node) {
    std::string text(node.type->name);
    for (const Argument& argument : node.arguments)
        if (const auto* nodes = std::get_if<Nodes>(&argument)) {
            text += '(';
            for (const Node* held : presentNodes(*nodes))
                text += structureOf(*held) + ',';
            text += ')';
        }
    return text;
}

/// Like shapes are put side by side, so that one loop takes them all and the shader stays small. The first stays
/// first, as a subtraction needs.
std::vector<const Node*> inCallingOrder(const Nodes& nodes) {
    std::vector<const Node*> order = presentNodes(nodes);
    if (order.empty() || !isShape(*order.front()))
        return order;
    std::map<std::string, std::vector<const Node*>> byStructure;
    for (const Node* node : std::span(order).subspan(1))
        byStructure[structureOf(*node)].push_back(node);
    order.resize(1);
    for (const auto& group : byStructure)
        order.insert(order.end(), group.second.begin(), group.second.end());
    return order;
}

int scatterDepth(const Node& node) {
    int deepest = 0;
    for (const Argument& argument : node.arguments)
        if (const auto* nodes = std::get_if<Nodes>(&argument))
            for (const Node* held : presentNodes(*nodes))
                deepest = std::max(deepest, scatterDepth(*held));
    return deepest + (node.type->form == NodeForm::Scatter ? 1 : 0);
}

/// The first mesh or image that has been given no file, if any.
const Node* nodeWithoutFile(const Node& node) {
    for (const Argument& argument : node.arguments) {
        if (const auto* path = std::get_if<std::filesystem::path>(&argument); path != nullptr && path->empty())
            return &node;
        if (const auto* nodes = std::get_if<Nodes>(&argument))
            for (const Node* held : presentNodes(*nodes))
                if (const Node* found = nodeWithoutFile(*held))
                    return found;
    }
    return nullptr;
}

/// For messages: "radiusField" is the radius field. Only the container is a tree of shapes.
std::string labelOf(const Node& root, std::string_view name) {
    return isShape(root) ? "container" : fmt::format("{} field", name.substr(0, name.rfind("Field")));
}

} // namespace

/// Writes a node's function `vec2 (Probe at, uint base)`, after those of the nodes it holds. The numbers of the node
/// and of all below it start at slot `base`.
class TreeCode::NodeWriter {
public:
    struct Call {
        std::string function;
        std::size_t base;
    };

    /// `scale` is the size in the world of one unit of the node's parent. `offset`: a node above offsets this one.
    NodeWriter(TreeCode& code, const Node& node, float scale, bool offset)
        : code_(code), node_(node), scale_(scale * node.transform.scale),
          offset_(offset || (node.type->offsets != nullptr && node.type->offsets(node))), base_(code.slots_.size()),
          glslName_(fmt::format("{}{}", node.type->name, isShape(node) ? "Shape" : "Field")) {}

    Call write() {
        if (isShape(node_))
            enterOwnSpace();
        for (std::size_t index = 0; index < node_.arguments.size(); ++index)
            if (auto text = argumentText(node_.arguments[index], node_.type->arguments[index]); !text.empty())
                arguments_ += ", " + text;
        writeResult();
        for (const auto& operand : fieldOperands_)
            line("result = taintedBounds(result, {});", operand);
        line("return result{};", isShape(node_) ? " / place.w" : "");

        const auto [entry, isNew] =
            code_.functionNames_.try_emplace(body_, fmt::format("treeNode{}", code_.functionNames_.size()));
        if (isNew)
            code_.append(fmt::format("vec2 {}(Probe at, uint base) {{\n{}}}\n", entry->second, body_));
        return {entry->second, base_};
    }

private:
    template <class... Args>
    void line(fmt::format_string<Args...> format, Args&&... args) {
        body_ += fmt::format("    {}\n", fmt::format(format, std::forward<Args>(args)...));
    }

    std::string slotText(std::size_t slot) const { return fmt::format("base + {}u", slot - base_); }
    std::string floatsText(glm::vec4 value) { return fmt::format("treeVec4({})", slotText(code_.addFloats(value))); }
    std::string floatText(float value) { return floatsText(glm::vec4(value)) + ".x"; }
    std::string wordsText(glm::uvec4 value) { return fmt::format("treeNumbers[{}]", slotText(code_.addSlot(value))); }
    std::string wordText(std::size_t value) { return wordsText({value, 0, 0, 0}) + ".x"; }

    void enterOwnSpace() {
        const glm::quat back =
            glm::conjugate(glm::quat(glm::dquat(glm::radians(glm::dvec3(node_.transform.rotation)))));
        line("vec4 place = {};", floatsText({node_.transform.position, 1 / node_.transform.scale}));
        line("at = placedProbe(at, {}, place);", floatsText({back.x, back.y, back.z, back.w}));
    }

    std::string argumentText(const Argument& argument, const ArgumentSpec& spec) {
        const auto toText = Overloaded{
            [&](bool value) { return wordText(value ? 1 : 0) + " != 0u"; },
            [&](std::uint32_t value) { return wordText(value); },
            [&](Option option) { return wordText(option.index); },
            [&](float value) { return floatText(value); },
            [&](glm::vec3 value) {
                return floatsText({value, 0}) + ".xyz";
            },
            [&](const Curve& curve) {
                code_.curves_.emplace_back(code_.slots_.size(), curve);
                return wordsText(glm::uvec4(0)) + ".xy";
            },
            [&](const std::filesystem::path& path) { return isShape(node_) ? meshText(path) : imageText(path); },
            [&](const Nodes& nodes) { return heldText(nodes, spec); },
        };
        return std::visit(toText, argument);
    }

    std::string meshText(const std::filesystem::path& path) {
        // Discs overhang a sharp edge by over half a cell. That only keeps spheres off it, but an offset would bulge.
        const float cell = code_.grid_.voxel * (offset_ ? 0.45F : 1);
        const auto field = code_.store_.meshField(path, cell / scale_, code_.grid_);
        return fmt::format("treeLayout({})", slotText(code_.addField(field)));
    }

    std::string imageText(const std::filesystem::path& path) {
        const auto image = code_.store_.image(path);
        code_.readsWords_ = true;
        return wordsText({code_.addWords({image, &image->words}), image->size, 0}) + ".xyz";
    }

    /// Empty where the node's form takes them in another way.
    std::string heldText(const Nodes& nodes, const ArgumentSpec& spec) {
        const NodeForm form = node_.type->form;
        const float heldScale = scale_ * (spec.inCells ? node_.get<float>("scale") : 1);
        std::vector<Call> calls;
        float extent = 0;
        for (const Node* held : inCallingOrder(nodes)) {
            calls.push_back(NodeWriter(code_, *held, heldScale, offset_ && spec.many).write());
            extent = form == NodeForm::Scatter ? std::max(extent, extentOf(*held)) : 0;
        }
        if (form != NodeForm::Bounds && (form != NodeForm::Fold || spec.many)) {
            children_ = std::move(calls);
            constexpr float endless = 1e18F; // its square is still finite
            return form == NodeForm::Scatter ? floatText(std::min(extent, endless)) : "";
        }
        std::string operand(spec.info.key);
        writeJoin(operand, calls, spec.holds, "at");
        if (isShape(node_) || spec.holds == NodeKind::Shape)
            return operand;
        fieldOperands_.push_back(operand);
        return fmt::format("unitBounds({})", operand);
    }

    /// Declares `sum`. `step` adds `next` to it. No shape is a point, and no field is 1.
    void writeJoin(const std::string& sum, std::span<const Call> calls, NodeKind kind, std::string_view probe,
                   std::string step = "") {
        if (calls.empty())
            return line("vec2 {} = {};", sum,
                        kind == NodeKind::Field ? "vec2(1)"
                                                : fmt::format("boundsAround(length({0}.p), {0}.reach)", probe));
        if (step.empty())
            step = fmt::format("min({}, next)", sum);
        line("vec2 {} = {}({}, {});", sum, calls.front().function, probe, slotText(calls.front().base));
        for (auto run = calls.begin() + 1; run != calls.end();) {
            const auto end =
                std::find_if(run, calls.end(), [&](const Call& call) { return call.function != run->function; });
            std::string base = slotText(run->base);
            if (end - run > 1) {
                // The count is a number, so that no compiler unrolls the loop.
                line("for (uint copy = 0u; copy < {}; ++copy)", wordText(end - run));
                base += fmt::format(" + copy * {}u", run[1].base - run[0].base);
            }
            line("{{ vec2 next = {}({}, {}); {} = {}; }}", run->function, probe, base, sum, step);
            run = end;
        }
    }

    /// A field sees the fields it holds as 0..1, and is not finite wherever they are not.
    std::string foldStep() const {
        if (isShape(node_))
            return fmt::format("{}(result, next{})", glslName_, arguments_);
        return fmt::format("taintedBounds(taintedBounds({}(unitBounds(result), unitBounds(next){}), result), next)",
                           glslName_, arguments_);
    }

    void writeScatter() {
        std::string walkType = fmt::format("{}Walk", node_.type->name);
        walkType.front() = static_cast<char>(std::toupper(walkType.front()));
        line("{} walk = {}(at{});", walkType, glslName_, arguments_);
        line("for (Probe there; nextProbe(walk, there);) {{");
        writeJoin("found", children_, NodeKind::Shape, "there");
        line("takeBounds(walk, found); }}");
        line("vec2 result = walk.result;");
    }

    void writeResult() {
        switch (node_.type->form) {
        case NodeForm::Solid:
            return line("vec2 result = boundsAround({}(at.p{}), at.reach);", glslName_, arguments_);
        case NodeForm::Bounds:
            return line("vec2 result = {}(at{});", glslName_, arguments_);
        case NodeForm::Fold:
            return writeJoin("result", children_, node_.type->kind, "at", foldStep());
        case NodeForm::Warp:
            line("at = {}(at{});", glslName_, arguments_);
            return writeJoin("result", children_, NodeKind::Shape, "at");
        case NodeForm::Scatter:
            return writeScatter();
        }
    }

    TreeCode& code_;
    const Node& node_;
    float scale_;
    bool offset_;
    std::size_t base_;
    std::string glslName_;
    std::string arguments_;
    std::string body_;
    std::vector<Call> children_;
    std::vector<std::string> fieldOperands_;
};

std::string TreeCode::addTree(const Node& root, std::string_view name) {
    if (const int depth = scatterDepth(root); depth > maxScatterDepth)
        throw Error("repeat and worley are nested {} deep, past the limit of {}", depth, maxScatterDepth);
    if (const Node* node = nodeWithoutFile(root))
        throw Error(R"({} in the {}: no file is given in "path")", node->type->name, labelOf(root, name));
    const auto call = NodeWriter(*this, root, 1, false).write();
    append(fmt::format("vec2 {}Tree(Probe at) {{ return {}(at, {}u); }}\n", name, call.function, call.base));
    return fmt::format("{}Tree", name);
}

} // namespace orbfill
