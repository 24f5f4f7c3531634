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

std::string_view takeLine(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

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

/// Nothing for a file that is among `included` already.
std::string expand(std::string_view name, const ShaderSource& source, std::set<std::string_view>& included) {
    // The host names a shared header from the top of the project.
    constexpr std::string_view folder = "shaders/";
    name.remove_prefix(name.starts_with(folder) ? folder.size() : 0);
    if (name == "packing/base/glsl.hpp" || !included.insert(name).second)
        return {};
    const auto generated = source.generated.find(name);
    std::string_view rest = generated != source.generated.end() ? generated->second : findEmbedded(shaderFiles(), name);
    std::string text;
    while (!rest.empty()) {
        constexpr std::string_view directive = "#include \"";
        if (const std::string_view line = takeLine(rest); line.starts_with(directive))
            text += expand(line.substr(directive.size(), line.find('"', directive.size()) - directive.size()), source,
                           included);
        else
            text += lineAsGlsl(line);
    }
    return text;
}

} // namespace

std::string assemble(const ShaderSource& source) {
    std::string text = fmt::format("#version 450 core\n// {}\n#define SOFTWARE_GL {}\n#define PRECISE precise\n",
                                   source.file, device().software);
    for (const auto& [name, value] : source.defines)
        text += fmt::format("#define {} {}\n", name, value);
    std::set<std::string_view> included;
    return text + expand(source.file, source, included);
}

bool isKnownName(std::string_view name, const ShaderSource& source) {
    static const auto builtIn = [] {
        std::unordered_set<std::string_view> words;
        for (const EmbeddedFile& file : shaderFiles())
            for (std::string_view rest = file.bytes; !rest.empty();) {
                const std::string_view line = takeLine(rest);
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
