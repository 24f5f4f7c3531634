#pragma once

#include <string_view>

/// Glyphs of Font Awesome 4.
namespace orbfill::editor::icon {

constexpr std::string_view play = "\uf04b";
constexpr std::string_view pause = "\uf04c";
constexpr std::string_view step = "\uf051";
constexpr std::string_view stepBack = "\uf048";
constexpr std::string_view film = "\uf008";
constexpr std::string_view rewind = "\uf049";
constexpr std::string_view undo = "\uf0e2";
constexpr std::string_view redo = "\uf01e";
constexpr std::string_view shuffle = "\uf074";
constexpr std::string_view open = "\uf07c";
constexpr std::string_view save = "\uf0c7";
constexpr std::string_view file = "\uf016";
constexpr std::string_view camera = "\uf030";
constexpr std::string_view picture = "\uf03e";
constexpr std::string_view exportFile = "\uf093";
constexpr std::string_view cache = "\uf1c0";
constexpr std::string_view gallery = "\uf009";
constexpr std::string_view search = "\uf002";
constexpr std::string_view keyboard = "\uf11c";
constexpr std::string_view shown = "\uf06e";
constexpr std::string_view hidden = "\uf070";
constexpr std::string_view add = "\uf067";
constexpr std::string_view remove = "\uf1f8";
constexpr std::string_view duplicate = "\uf24d";
constexpr std::string_view rename = "\uf040";
constexpr std::string_view shape = "\uf1b2";
constexpr std::string_view shapes = "\uf1b3";
constexpr std::string_view layer = "\uf0c9";
constexpr std::string_view paste = "\uf0ea";
constexpr std::string_view pin = "\uf08d";
constexpr std::string_view move = "\uf047";
constexpr std::string_view rotate = "\uf021";
constexpr std::string_view scale = "\uf065";
constexpr std::string_view focus = "\uf05b";
constexpr std::string_view snap = "\uf076";
constexpr std::string_view sun = "\uf185";
constexpr std::string_view lens = "\uf03d";
constexpr std::string_view brush = "\uf1fc";
constexpr std::string_view gem = "\uf219";
constexpr std::string_view scissors = "\uf0c4";
constexpr std::string_view sliders = "\uf1de";
constexpr std::string_view field = "\uf0c2";
constexpr std::string_view group = "\uf247";
constexpr std::string_view expanded = "\uf0d7";
constexpr std::string_view collapsed = "\uf0da";
constexpr std::string_view close = "\uf00d";
constexpr std::string_view check = "\uf00c";
constexpr std::string_view warning = "\uf071";
constexpr std::string_view power = "\uf011";
constexpr std::string_view backdrop = "\uf096";
constexpr std::string_view frame = "\uf0b2";
constexpr std::string_view panes = "\uf0db";
constexpr std::string_view folder = "\uf07b";
constexpr std::string_view container = "\uf042";

} // namespace orbfill::editor::icon
