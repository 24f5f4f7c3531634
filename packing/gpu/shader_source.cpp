#include "packing/gpu/shader_source.hpp"

#include "packing/base/embedded.hpp"
#include "packing/gpu/device.hpp"

#include <set>

namespace orbfill {

EmbeddedFiles shaderFiles();

namespace gpu {
namespace {

class Assembler {
public:
    explicit Assembler(const ShaderSource& source) : source_(source) {}

    std::string run() {
        text_ = fmt::format("#version 450 core\n// {}\n#define SOFTWARE_GL {}\n", source_.file, device().software);
        for (const auto& [name, value] : source_.defines)
            text_ += fmt::format("#define {} {}\n", name, value);
        include(source_.file);
        return std::move(text_);
    }

private:
    void include(std::string_view name) {
        if (!included_.insert(name).second)
            return;
        const auto generated = source_.generated.find(name);
        std::string_view rest =
            generated != source_.generated.end() ? generated->second : findEmbedded(shaderFiles(), name);
        while (!rest.empty()) {
            const std::string_view line = rest.substr(0, rest.find('\n'));
            rest.remove_prefix(std::min(line.size() + 1, rest.size()));
            constexpr std::string_view directive = "#include \"";
            if (line.starts_with(directive))
                include(line.substr(directive.size(), line.find('"', directive.size()) - directive.size()));
            else
                text_.append(line).push_back('\n');
        }
    }

    const ShaderSource& source_;
    std::set<std::string_view> included_;
    std::string text_;
};

} // namespace

std::string assemble(const ShaderSource& source) {
    return Assembler(source).run();
}

} // namespace gpu
} // namespace orbfill
