#pragma once

#include "app/cli/console.hpp"
#include "app/pipeline/document.hpp"
#include "app/pipeline/frame_outputs.hpp"
#include "app/pipeline/sequence.hpp"

namespace orbfill::cli {

/// What the command line asked for. Each command reads the part that it offers.
struct Request {
    std::filesystem::path input;
    OpenOptions open;
    std::vector<std::filesystem::path> outputs;
    MeshOptions output;
    bool json = false;
    std::string device;

    std::optional<glm::uvec2> pictureSize;
    std::optional<std::uint32_t> samples;
    bool transparent = false;
    std::optional<Sequence> sequence;
    std::optional<FrameRange> frames;
};

/// Options that turn out not to suit the scene.
class UsageError : public Error {
public:
    using Error::Error;
};

// Each checks its outputs before any long work, and throws an Error or Cancelled.

void runPack(const Request& request, Console& console);
void runExport(const Request& request, Console& console);
void runRender(const Request& request, Console& console);
void runInfo(const Request& request, Console& console);
void runSeeds(const Request& request, Console& console);
void runDevices(const Request& request, Console& console);

} // namespace orbfill::cli
