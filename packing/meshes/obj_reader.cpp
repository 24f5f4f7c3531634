#include "packing/base/progress.hpp"
#include "packing/meshes/readers.hpp"
#include "packing/meshes/words.hpp"

#include <charconv>
#include <utility>

namespace orbfill::mesh_files {
namespace {

class ObjParser {
public:
    explicit ObjParser(FileCursor& file) : file_(file) {}

    TriangleSoup parse() {
        while (const auto statement = nextStatement()) {
            Words words(file_, *statement);
            const std::string_view keyword = words.next();
            if (isKeyword(keyword, "v"))
                soup_.addPoint(words.point());
            else if (isKeyword(keyword, "f"))
                addFace(words);
            else if (isKeyword(keyword, "surf"))
                throw Fault("has free-form surfaces: export it as polygons");
            // The format has no mark for its end. But points come before their faces, so this must be a cut.
            if (file_.lineIsUnfinished() && (keyword == "v" || keyword == "vn" || keyword == "vt"))
                file_.failAtLine("is unfinished");
        }
        return std::move(soup_);
    }

private:
    /// A line without its comment, joined with those that backslashes continue it on.
    std::optional<std::string_view> nextStatement() {
        joined_.clear();
        while (const auto line = file_.line()) {
            const std::string_view text = line->substr(0, line->find('#'));
            const std::size_t last = text.find_last_not_of(" \t");
            if (last == std::string_view::npos || text[last] != '\\')
                return joined_.empty() ? text : joined_.append(text);
            joined_.append(text.substr(0, last)).push_back(' ');
        }
        if (!joined_.empty())
            throw Fault("is truncated");
        return std::nullopt;
    }

    void addFace(Words words) {
        corners_.clear();
        std::string_view before, last;
        while (!words.atEnd()) {
            before = std::exchange(last, words.next());
            corners_.push_back(indexOf(last.substr(0, last.find('/'))));
        }
        if (file_.lineIsUnfinished() &&
            (corners_.size() < 3 || std::ranges::count(last, '/') < std::ranges::count(before, '/') ||
             (last.ends_with('/') && !before.ends_with('/'))))
            file_.failAtLine("is unfinished");
        soup_.addPolygon(corners_);
    }

    /// Counted from 1, or backwards from the latest point.
    std::uint32_t indexOf(std::string_view word) const {
        const char* const end = word.data() + word.size();
        std::int32_t number = 0;
        const bool whole = std::from_chars(word.data() + (word.starts_with('+') ? 1 : 0), end, number).ptr == end;
        const std::int64_t index = number < 0 ? std::ssize(soup_.points) + number : number - 1;
        if (!whole || index < 0)
            file_.failAtLine("names a point that is not in the file");
        return static_cast<std::uint32_t>(index);
    }

    FileCursor& file_;
    TriangleSoup soup_;
    std::string joined_;
    std::vector<std::uint32_t> corners_;
};

} // namespace

TriangleSoup readObj(const std::filesystem::path& path, const Progress& progress) {
    FileCursor file(path, partOf(progress, 0, 0.95));
    file.skipByteOrderMark();
    TriangleSoup soup = ObjParser(file).parse();
    soup.finish(partOf(progress, 0.95, 1));
    return soup;
}

} // namespace orbfill::mesh_files
