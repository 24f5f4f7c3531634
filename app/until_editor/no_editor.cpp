#include "app/editor/editor.hpp"
#include "packing/base/error.hpp"

// Lets the program link until the editor is in the tree. It sorts after the editor, so the linker prefers that.
void orbfill::runEditor(const std::filesystem::path&, const OpenOptions&) {
    throw Error("this build has no editor");
}
