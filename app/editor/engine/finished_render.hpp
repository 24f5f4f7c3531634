#pragma once

#include "app/editor/engine/messages.hpp"

namespace orbfill::editor {

/// What the viewer shows of a still or a sequence: copies that are small enough to keep.
struct FinishedRender {
    FinishedRender(std::filesystem::path first, std::uint32_t frameCount, float framesPerSecond);

    /// Of a long sequence, only every so many are kept.
    void add(const Picture& picture);

    std::filesystem::path file;
    glm::ivec2 size{1};
    std::uint32_t frames;
    std::vector<SharedPicture> pictures;
    double picturesPerSecond;

private:
    std::uint32_t spacing_;
    std::uint32_t offered_ = 0;
};

} // namespace orbfill::editor
