#pragma once

#include "app/editor/commands/workspace.hpp"

namespace orbfill::editor {

/// Adds a shape or a field at `target` (see addNode) and selects it. A mesh or an image first asks for its file.
void add(Workspace& work, const NodeType& type, const std::variant<KeyPath, NodePath>& target);

/// Adds at the selection if it is of that kind; otherwise to the container, or to the radius field.
void addAtSelection(Workspace& work, const NodeType& type);

/// As changeType, but a mesh or an image first asks for its file.
void replaceNode(Workspace& work, const NodePath& path, const NodeType& type);

/// Puts a node of this type in a slot for one, or empties it if `type` is null.
void setType(Workspace& work, const KeyPath& slot, const NodeType* type);

/// Asks for another file for a mesh or an image. A mesh is fitted to the block.
void chooseFileOfNode(Workspace& work, const NodePath& path);

/// The same for any other path of the scene.
void chooseFileOfRow(Workspace& work, const KeyPath& key, FileKind kind);

/// Makes a mesh the container, in a block that is fitted to it (see rulesForMesh), and frames it.
void fillMesh(Workspace& work, const std::filesystem::path& file);

/// Moves and scales the container so that it nearly fills the block.
void fitContainer(Workspace& work);

/// In the selected image field, or else as the spheres' colours.
void usePicture(Workspace& work, const std::filesystem::path& file);
void useEnvironment(Workspace& work, const std::filesystem::path& file);
void useOutline(Workspace& work, const std::filesystem::path& file);
void useFont(Workspace& work, const std::filesystem::path& file);
void usePinList(Workspace& work, const std::filesystem::path& file);

/// Does what the current tool does at a place of the viewport: selects, places a pin, or focuses.
void clickViewport(Workspace& work, glm::vec2 place);

void pinPickedSphere(Workspace& work);

/// Fills the viewport with the picked sphere or the selected pin, or else with all spheres.
void frameSelection(Workspace& work);
/// Sets the camera and the render's size for a picture of a wrapped block that tiles.
void frameOneTile(Workspace& work);

/// See parseSizeTable().
void pasteSizes(Workspace& work, std::size_t layer, std::string_view text);

void usePiece(Workspace& work, std::size_t layer, const PieceRule& piece);

} // namespace orbfill::editor
