#pragma once

#include "packing/platform/fed_program.hpp"
#include "renderer/picture.hpp"

namespace orbfill {

/// By the extension, in any letter case.
bool isVideo(const std::filesystem::path& path);

/// Throws the Error that a VideoFile would begin with, which says how to get ffmpeg if that is missing.
void checkVideo(const Destination& target);

/// H.264 in an MP4 file, encoded by ffmpeg. Players need even sides, so an odd one repeats its last pixels. Until
/// commit(), an old file stays whole.
class VideoFile {
public:
    /// Its frames are those that this format takes.
    static constexpr PictureFormat frameFormat = PictureFormat::Jpeg;

    VideoFile(const Destination& target, glm::ivec2 size, float framesPerSecond);

    /// Uses no GL, so any thread may call it.
    void add(const Picture& frame);
    void commit(const Progress& progress);

private:
    [[noreturn]] void fail() const;

    Destination target_;
    platform::ScratchFile encoded_;
    platform::FedProgram encoder_;
};

} // namespace orbfill
