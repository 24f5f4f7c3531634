#include "packing/scene/json_text.hpp"

#include "packing/base/error.hpp"
#include "packing/base/words.hpp"
#include "packing/scene/scene_checks.hpp"

#include <charconv>
#include <set>

namespace orbfill {
namespace {

/// Refuses, before any memory is taken, what the library would accept but a scene cannot hold.
class StructureCheck : public Json::json_sax_t {
public:
    bool null() override { return item(); }
    bool boolean(bool) override { return item(); }
    bool number_integer(std::int64_t) override { return item(); }
    bool number_unsigned(std::uint64_t) override { return item(); }
    bool number_float(double, const std::string&) override { return item(); }
    bool string(std::string&) override { return item(); }
    bool binary(Json::binary_t&) override { return item(); }
    bool start_object(std::size_t) override { return open(); }
    bool start_array(std::size_t) override { return open(); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(std::string& key) override {
        Level& level = levels_.back();
        level.key = key;
        if (!level.keys.insert(key).second)
            throw Error("{}: this key is given twice", path(levels_.size()));
        if (level.keys.size() > maxKeys)
            throw Error("{}: more than {} keys", path(levels_.size() - 1), maxKeys);
        return true;
    }

    bool parse_error(std::size_t, const std::string&, const Json::exception& error) override {
        const std::string_view message = error.what();
        const std::size_t afterCode = message.find("] ") + 2;
        throw Error("not valid JSON: {}", message.substr(afterCode, 240));
    }

private:
    static constexpr std::size_t maxKeys = 256;
    static constexpr std::size_t maxNesting = 2 * maxTreeDepth + 8; // a level of a tree is an object and a list

    struct Level {
        std::set<std::string> keys;
        std::string key;
        std::size_t items = 0;
    };

    bool item() {
        if (!levels_.empty() && ++levels_.back().items > maxListItems)
            throw Error("{}: the list is longer than the limit of {} items", path(levels_.size() - 1), maxListItems);
        return true;
    }

    bool open() {
        item();
        if (levels_.size() == maxNesting)
            throw Error("{}: nested too deeply; a tree may be {} levels deep", path(1), maxTreeDepth);
        levels_.emplace_back();
        return true;
    }

    bool close() {
        levels_.pop_back();
        return true;
    }

    KeyPath path(std::size_t depth) const {
        KeyPath result;
        for (const Level& level : std::span(levels_).first(depth))
            result = level.keys.empty() ? result[level.items - 1] : result / level.key;
        return result;
    }

    std::vector<Level> levels_;
};

std::string formatScalar(const Json& json) {
    if (json.is_number_float())
        return fmt::format("{}", json.get<double>());
    try {
        return json.dump();
    } catch (const Json::type_error&) {
        throw Error("\"{}\" is not UTF-8, so a scene cannot hold it", excerpt(json.get<std::string>()));
    }
}

std::string formatIndented(const Json& json, std::size_t indent) {
    constexpr std::size_t lineWidth = 100;
    if (!json.is_structured())
        return formatScalar(json);

    std::string flat;
    std::string broken;
    for (auto item = json.begin(); item != json.end(); ++item) {
        const std::string key = json.is_object() ? formatScalar(item.key()) + ": " : "";
        const std::string member = key + formatIndented(*item, indent + 2);
        const bool first = item == json.begin();
        if (flat.size() <= lineWidth)
            flat += fmt::format("{}{}", first ? "" : ", ", member);
        broken += fmt::format("{}\n{:{}}{}", first ? "" : ",", "", indent + 2, member);
    }
    const std::string_view brackets = json.is_object() ? "{}" : "[]";
    if (indent + flat.size() <= lineWidth && flat.find('\n') == std::string::npos)
        return fmt::format("{}{}{}", brackets[0], flat, brackets[1]);
    return fmt::format("{}{}\n{:{}}{}", brackets[0], broken, "", indent, brackets[1]);
}

} // namespace

Json parseJson(std::string_view text) {
    constexpr bool ignoreComments = true;
    StructureCheck check;
    Json::sax_parse(text, &check, Json::input_format_t::json, true, ignoreComments);
    return Json::parse(text, nullptr, true, ignoreComments);
}

bool hasComments(std::string_view text) {
    constexpr bool ignoreComments = true;
    return !Json::accept(text) && Json::accept(text, ignoreComments);
}

std::string formatJson(const Json& json) {
    return formatIndented(json, 0) + '\n';
}

Json shortestJson(float value) {
    const std::string digits = fmt::format("{}", value);
    double shortest = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), shortest);
    // Rounding twice, to double and then to float, can miss.
    return static_cast<float>(shortest) == value ? shortest : double{value};
}

} // namespace orbfill
