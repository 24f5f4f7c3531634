#include "packing/gpu/shader_source.hpp"

#include "packing/base/embedded.hpp"
#include "packing/gpu/context.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>

namespace orbfill {

EmbeddedFiles shaderFiles();

namespace gpu {
namespace {

/// The identifiers of a text, in order.
std::vector<std::string_view> wordsOf(std::string_view text) {
    const auto isInWord = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
    std::vector<std::string_view> words;
    for (auto end = text.begin(); end != text.end();) {
        const auto start = std::find_if(end, text.end(), isInWord);
        end = std::find_if_not(start, text.end(), isInWord);
        if (start != end)
            words.emplace_back(start, end);
    }
    return words;
}

/// `enum class Axis { X, Y };` gives Axis_X and Axis_Y as macros, so that #if can use them too.
std::string enumAsGlsl(std::string_view line) {
    const std::vector<std::string_view> words = wordsOf(line.substr(0, line.find('}')));
    std::string text;
    for (std::size_t at = 3; at < words.size(); ++at)
        text += fmt::format("#define {}_{} {}\n", words[2], words[at], at - 3);
    return text;
}

std::string lineAsGlsl(std::string_view line) {
    for (const std::string_view forTheHost : {"#pragma once", "namespace ", "} // namespace"})
        if (line.starts_with(forTheHost))
            return {};
    if (line.starts_with("enum class "))
        return enumAsGlsl(line);
    constexpr std::string_view inlined = "inline ";
    std::string text(line.substr(line.starts_with(inlined) ? inlined.size() : 0));
    for (std::size_t scope = 0; (scope = text.find("::", scope)) != std::string::npos;)
        text.erase(scope, 1)[scope] = '_';
    return text + '\n';
}

class Assembler {
public:
    explicit Assembler(const ShaderSource& source) : source_(source) {}

    std::string run() {
        text_ = fmt::format("#version 450 core\n// {}\n#define SOFTWARE_GL {}\n#define PRECISE precise\n", source_.file,
                            device().software);
        for (const auto& [name, value] : source_.defines)
            text_ += fmt::format("#define {} {}\n", name, value);
        include(source_.file);
        return std::move(text_);
    }

private:
    void include(std::string_view name) {
        // The host names a shared header from the top of the project.
        constexpr std::string_view folder = "shaders/";
        name.remove_prefix(name.starts_with(folder) ? folder.size() : 0);
        if (name == "packing/base/glsl.hpp" || !included_.insert(name).second)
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
                text_ += lineAsGlsl(line);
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

bool isKnownName(std::string_view name, const ShaderSource& source) {
    static const auto builtIn = [] {
        std::unordered_set<std::string_view> words;
        for (const EmbeddedFile& file : shaderFiles())
            for (std::size_t start = 0, end = 0; start < file.bytes.size(); start = end + 1) {
                end = std::min(file.bytes.find('\n', start), file.bytes.size());
                const std::string_view line = file.bytes.substr(start, end - start);
                if (line.find("uniform ") != std::string_view::npos || line.find("buffer ") != std::string_view::npos)
                    for (const std::string_view word : wordsOf(line.substr(0, line.find("//"))))
                        words.insert(word);
            }
        return words;
    }();
    name = name.substr(0, name.find('.'));
    return builtIn.contains(name) || std::ranges::any_of(source.generated, [&](const auto& text) {
               return std::ranges::count(wordsOf(text.second), name) > 0;
           });
}

} // namespace gpu
} // namespace orbfill
