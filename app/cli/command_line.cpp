#include "app/cli/command_line.hpp"

#include "app/cli/commands.hpp"
#include "app/editor/editor.hpp"
#include "packing/base/words.hpp"
#include "packing/platform/terminal.hpp"
#include "packing/scene/scene_manual.hpp"

#include <CLI/CLI.hpp>

#include <charconv>

namespace orbfill::cli {
namespace {

enum ExitStatus { Done, Failed, WrongUsage };

constexpr std::uint32_t maxSamples = 1 << 20;

std::uint32_t wholeNumber(std::string_view text, std::uint32_t least, std::uint32_t most, const std::string& option) {
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() || number < least || number > most)
        throw CLI::ValidationError(
            option, fmt::format(R"(expected a whole number from {} to {}, not "{}")", least, most, text));
    return number;
}

float fuseShare(std::string_view text) {
    float share = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), share);
    if (error == std::errc() && end == text.data() + text.size() && share >= 0 && share <= maxFuse)
        return share;
    throw CLI::ValidationError(
        "--fuse", fmt::format(R"(expected a share of the radius from 0 to {}, such as 0.03, not "{}")", maxFuse, text));
}

glm::uvec2 pictureSize(std::string_view text) {
    const std::size_t cross = text.find_first_of("xX");
    if (cross == std::string_view::npos)
        throw CLI::ValidationError("--size", "expected WIDTHxHEIGHT, such as 1920x1080");
    return {wholeNumber(text.substr(0, cross), 1, maxPictureSide, "--size"),
            wholeNumber(text.substr(cross + 1), 1, maxPictureSide, "--size")};
}

FrameRange frameRange(std::string_view text, const std::optional<Sequence>& sequence) {
    const std::uint32_t frames = sequence ? sequence->frames : maxFrames;
    const std::size_t colon = text.find(':');
    const std::uint32_t first = wholeNumber(text.substr(0, colon), 1, frames, "--frames");
    if (colon == std::string_view::npos)
        return {first, first};
    return {first, wholeNumber(text.substr(colon + 1), first, frames, "--frames")};
}

std::string knownOutputs() {
    std::string text = "A file to write; may be repeated. In an animation, a frame's number replaces ### in it.\nIts "
                       "extension picks the format:";
    for (const OutputFormat& format : outputFormats())
        text += fmt::format("\n  {:6}{:5}{}", format.extension, format.otherExtension, format.label);
    return text;
}

class CommandLine {
public:
    CommandLine();

    /// Returns the exit status if there is nothing to run.
    std::optional<ExitStatus> parse(int argc, const char* const* argv);
    void run() const;

private:
    using Command = void (*)(const Request&, Console&);
    using Take = std::function<void(const std::string&)>;

    CLI::App& addCommand(const std::string& name, const std::string& description, Command command);
    void addInput(CLI::App& command, const std::string& name, const std::string& description);
    void addOverrides(CLI::App& command);
    void addReporting(CLI::App& command);
    CLI::Option* addOutputs(CLI::App& command, const std::string& description);
    void addExports(CLI::App& command);
    void addPictureOptions(CLI::App& command);
    /// With Making::Finished, it is the turntable.
    CLI::Option* addSequence(CLI::App& command, const std::string& name, Making making, const std::string& description);
    void addFrames(CLI::App& command);
    void checkUsage() const;

    static CLI::Option* addOption(CLI::App& command, const std::string& name, const std::string& valueName,
                                  const std::string& description, const Take& take) {
        return command.add_option_function<std::string>(name, take, description)->type_name(valueName);
    }

    CLI::App app_{"Fills any shape with spheres that never overlap. With no subcommand, opens the editor.", "orbfill"};
    Request request_;
    Command command_ = nullptr;
    bool quiet_ = false;
};

CommandLine::CommandLine() {
    app_.set_version_flag("--version", "orbfill " ORBFILL_VERSION);
    app_.require_subcommand(0, 1);
    addInput(app_, "FILE", "A scene or a cache to open in the editor");
    addOverrides(app_);

    CLI::App& pack = addCommand("pack", "Pack a scene, and write its cache or exports", runPack);
    addInput(pack, "SCENE", "A scene, or a cache whose scene is packed anew");
    addExports(pack);

    CLI::App& exportCommand = addCommand("export", "Write a cache's spheres in other formats", runExport);
    addInput(exportCommand, "CACHE", "A PNG cache");
    addExports(exportCommand);
    exportCommand.get_option("--output")->required();

    CLI::App& render = addCommand("render", "Path trace a picture, a sequence of them, or a video", runRender);
    addInput(render, "FILE", "A scene or a cache");
    addOutputs(render, "The picture (.png, .jpg, .exr or .hdr) or video (.mp4). A frame's number replaces ### in it")
        ->required()
        ->expected(1);
    addPictureOptions(render);

    CLI::App& info = addCommand("info", "Tell what is in a cache, and audit it for overlaps", runInfo);
    addInput(info, "CACHE", "A PNG cache");

    CLI::App& seeds = addCommand("seeds", "Write the seed table: a seed for every voxel of a block", runSeeds);
    addInput(seeds, "FILE", "A scene or a cache");
    addOutputs(seeds, "A NumPy .npy file")->required()->expected(1);

    for (CLI::App* command : {&pack, &exportCommand, &render, &seeds})
        addOverrides(*command);
    for (CLI::App* command : {&app_, &pack, &exportCommand, &render, &seeds})
        addOption(*command, "--device", "NAME", "Part of a GPU's name, its number in `orbfill devices`, or software",
                  [this](const std::string& text) { request_.device = text; });
    for (CLI::App* command : {&pack, &exportCommand, &render, &info})
        addReporting(*command);

    addCommand("devices", "List the GPUs", runDevices);
    addCommand("schema", "Print the JSON Schema of scenes",
               [](const Request&, Console& console) { console.result(sceneSchema()); });
    addCommand("reference", "Print every scene key, as Markdown",
               [](const Request&, Console& console) { console.result(sceneReference()); });
}

CLI::App& CommandLine::addCommand(const std::string& name, const std::string& description, Command command) {
    return *app_.add_subcommand(name, description)->callback([this, command] { command_ = command; });
}

void CommandLine::addInput(CLI::App& command, const std::string& name, const std::string& description) {
    addOption(command, name, "", description, [this](const std::string& text) {
        request_.input = text;
    })->required(&command != &app_);
    addOption(command, "--depth", "N", "The depth of a foreign cache's grid, if that is ambiguous",
              [this](const std::string& text) {
                  request_.open.depth = static_cast<int>(wholeNumber(text, 1, Grid::maxExtent, "--depth"));
              });
}

void CommandLine::addOverrides(CLI::App& command) {
    addOption(command, "--set", "KEY=VALUE", "Override a scene key, as in radius.max=20; may be repeated",
              [this](const std::string& text) {
                  if (text.find('=') == std::string::npos)
                      throw CLI::ValidationError("--set " + text, "expected KEY=VALUE, such as radius.max=20");
                  request_.open.overrides.push_back(text);
              })
        ->trigger_on_parse();
}

void CommandLine::addReporting(CLI::App& command) {
    command.add_flag("--json", request_.json, "Print the result as one JSON object");
    command.add_flag("-q,--quiet", quiet_, "Show no progress");
}

CLI::Option* CommandLine::addOutputs(CLI::App& command, const std::string& description) {
    return addOption(command, "-o,--output", "FILE", description,
                     [this](const std::string& text) { request_.outputs.emplace_back(text); });
}

void CommandLine::addExports(CLI::App& command) {
    addOutputs(command, knownOutputs())->trigger_on_parse();
    addOption(command, "--detail", "N",
              "Triangle meshes have 20 x 4^N faces a sphere; if not given, 1, or as many as --fuse needs",
              [this](const std::string& text) {
                  request_.output.detail = static_cast<int>(wholeNumber(text, 0, maxMeshDetail, "--detail"));
              });
    addOption(command, "--fuse", "F",
              "Grow the radii in OBJ and STL by this share, such as 0.03, to print as one piece",
              [this](const std::string& text) { request_.output.fuse = fuseShare(text); });
    addFrames(command);
}

void CommandLine::addPictureOptions(CLI::App& command) {
    addOption(command, "--size", "WxH", "In pixels; the scene's if not given",
              [this](const std::string& text) { request_.pictureSize = pictureSize(text); });
    addOption(command, "--samples", "N", "Paths for each pixel; the scene's if not given",
              [this](const std::string& text) { request_.samples = wholeNumber(text, 1, maxSamples, "--samples"); });
    command.add_flag("--transparent", request_.transparent, "Keep only the spheres and their shadows (PNG or EXR)");
    addSequence(command, "--turntable", Making::Finished, "Circle the packing once in N frames");
    CLI::Option* growth = addSequence(command, "--growth", Making::Growth, "Let the spheres grow in over N frames");
    addSequence(command, "--settling", Making::Settling, "Let the spheres jam or fall over N frames")->excludes(growth);
    addFrames(command);
}

CLI::Option* CommandLine::addSequence(CLI::App& command, const std::string& name, Making making,
                                      const std::string& description) {
    return addOption(command, name, "N", description, [this, name, making](const std::string& text) {
        const std::uint32_t frames = wholeNumber(text, 1, maxFrames, name);
        Sequence sequence = request_.sequence.value_or(Sequence{.frames = frames});
        if (sequence.frames != frames)
            throw CLI::ValidationError(fmt::format("--turntable and {} must have the same number of frames", name));
        sequence.turntable = sequence.turntable || making == Making::Finished;
        sequence.making = making;
        request_.sequence = sequence;
    });
}

/// CLI11 calls back in the order of declaration, so a sequence is known by then.
void CommandLine::addFrames(CLI::App& command) {
    addOption(command, "--frames", "A:B", "Make only these frames, numbered from 1",
              [this](const std::string& text) { request_.frames = frameRange(text, request_.sequence); });
}

void CommandLine::checkUsage() const {
    if (command_ == runPack && request_.outputs.empty() && !request_.json)
        throw CLI::RequiredError("--output");
    if (command_ != nullptr && app_.count("FILE") > 0)
        throw CLI::ValidationError("the subcommand must come before the file");
}

/// A first word that is no option, subcommand or file was most likely meant as a subcommand.
void checkFirstWord(const std::filesystem::path& word, const CLI::App& app) {
    std::error_code unreadable;
    if (word.string().starts_with('-') || word.has_extension() || word.has_parent_path() || exists(word, unreadable))
        return;
    const auto commands = app.get_subcommands({});
    std::vector<std::string_view> names(commands.size());
    std::transform(commands.begin(), commands.end(), names.begin(),
                   [](const CLI::App* command) { return std::string_view(command->get_name()); });
    try {
        lookUp(word.string(), names, KeyPath() / word.string(), "subcommand");
    } catch (const Error& error) {
        throw CLI::ValidationError(error.what());
    }
}

std::optional<ExitStatus> CommandLine::parse(int argc, const char* const* argv) {
    try {
        if (argc > 1 && argv[1] == std::string_view("help"))
            throw CLI::CallForHelp();
        if (argc > 1)
            checkFirstWord(argv[1], app_);
        app_.parse(argc, argv);
        checkUsage();
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        return app_.exit(error) == 0 ? Done : WrongUsage;
    }
}

void CommandLine::run() const {
    if (command_ == nullptr) {
        runEditor(request_.input, request_.open, request_.device);
        return;
    }
    platform::deferInterrupts();
    Console console(quiet_);
    command_(request_, console);
}

} // namespace

int run(int argc, const char* const* argv) {
    std::string failure;
    try {
        CommandLine commandLine;
        if (const auto status = commandLine.parse(argc, argv))
            return *status;
        commandLine.run();
    } catch (const UsageError& error) {
        std::fprintf(stderr, "orbfill: %s\n", error.what());
        return WrongUsage;
    } catch (const std::bad_alloc&) {
        failure = "out of memory";
    } catch (const std::exception& error) {
        failure = error.what();
    }
    if (!failure.empty())
        platform::showFailure("orbfill: " + failure);
    if (platform::interrupted())
        platform::exitAsInterrupted();
    return failure.empty() ? Done : Failed;
}

} // namespace orbfill::cli
