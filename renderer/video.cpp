#include "renderer/video.hpp"

#include "packing/base/clock.hpp"
#include "packing/base/error.hpp"

#include <thread>

namespace orbfill {
namespace {

std::vector<std::string> encoderCommand(const Destination& target, glm::ivec2 size, float framesPerSecond,
                                        const std::filesystem::path& encoded) {
    checkVideo(target);
    const glm::ivec2 spare = size % 2;
    const std::string evening =
        spare == glm::ivec2(0)
            ? ""
            : fmt::format("format=gbrp,pad=iw+{0}:ih+{1},fillborders=right={0}:bottom={1}:mode=smear,", spare.x,
                          spare.y);
    const std::pair<std::string, std::string> options[] = {
        {"-loglevel", "error"},
        {"-f", "rawvideo"},
        {"-pixel_format", "rgb24"},
        {"-video_size", fmt::format("{}x{}", size.x, size.y)},
        {"-framerate", fmt::format("{}", framesPerSecond)},
        {"-i", "pipe:0"},
        {"-vf", evening + "scale=out_color_matrix=bt709:flags=accurate_rnd,format=yuv420p"},
        {"-c:v", "libx264"},
        {"-preset", "veryfast"},
        {"-crf", "15"},
        {"-colorspace", "bt709"},
        {"-color_primaries", "bt709"},
        {"-color_trc", "iec61966-2-1"},
        {"-movflags", "+faststart"},
        {"-f", "mp4"},
        {"-y", "file:" + encoded.string()}};
    std::vector<std::string> command{"ffmpeg"};
    for (const auto& [name, value] : options)
        command.insert(command.end(), {name, value});
    return command;
}

} // namespace

bool isVideo(const std::filesystem::path& path) {
    return extensionOf(path) == ".mp4";
}

void checkVideo(const Destination& target) {
    if (!platform::hasProgram("ffmpeg"))
        throw Error(
            "{}: an MP4 needs the program ffmpeg, which is not on the PATH. Install it (sudo apt install ffmpeg, "
            "or from ffmpeg.org), or render numbered pictures such as frame####.png",
            target.path.string());
    checkWritable(target);
}

VideoFile::VideoFile(const Destination& target, glm::ivec2 size, float framesPerSecond)
    : target_(target), encoder_(encoderCommand(target, size, framesPerSecond, encoded_.path())) {}

void VideoFile::fail() const {
    const std::string messages = encoder_.messages();
    throw Error("{}: ffmpeg failed: {}", target_.path.string(),
                messages.empty() ? "it was stopped" : messages.substr(0, messages.find('\n')));
}

void VideoFile::add(const Picture& frame) {
    if (!encoder_.feed(std::as_bytes(std::span(frame.bytes))))
        fail();
}

void VideoFile::commit(const Progress& progress) {
    for (; !encoder_.finish().has_value(); std::this_thread::sleep_for(Seconds(0.005)))
        progress(0);
    if (encoder_.finish() != true)
        fail();
    AtomicFile file(target_);
    std::string piece;
    for (std::uint64_t done = 0, size = encoded_.size(); done < size; done += piece.size()) {
        piece.resize(std::min<std::uint64_t>(size - done, 1 << 22));
        encoded_.read(done, std::as_writable_bytes(std::span(piece)));
        file.write(piece);
    }
    file.commit();
}

} // namespace orbfill
