#pragma once

#include "packing/scene/node.hpp"

/// The tables of shapes and fields, and the kinds of row they share.
namespace orbfill::tables {

std::vector<NodeType> solids();
std::vector<NodeType> shapeOperations();
std::vector<NodeType> fieldSources();
std::vector<NodeType> fieldOperations();

constexpr Range positiveLength{1e-6, 1e9, 0.005, 1, true, true};
constexpr Range smallLength{0, 1e9, 0, 0.25, false, true};
constexpr Range coordinate{-1e9, 1e9, -0.5, 0.5, false, true};

inline ArgumentSpec slot(std::string_view key, std::string_view label, std::string_view tooltip, NodeKind holds) {
    return {.info = {key, label, tooltip}, .initial = Nodes{}, .holds = holds};
}

inline ArgumentSpec children(std::string_view tooltip, NodeKind holds) {
    return {.info = {"children", "Children", tooltip}, .initial = Nodes{}, .holds = holds, .many = true};
}

} // namespace orbfill::tables
