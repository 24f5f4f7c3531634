#include "packing/base/progress.hpp"
#include "packing/meshes/readers.hpp"
#include "packing/meshes/scalar.hpp"
#include "packing/meshes/words.hpp"

#include <array>

namespace orbfill::mesh_files {
namespace {

constexpr std::size_t titleBytes = 80;
constexpr std::size_t headerBytes = titleBytes + 4;
constexpr std::size_t facetBytes = 50;

/// Many binary files begin with "solid" too. But the top byte of their count is never a character of text.
bool isBinary(FileCursor& file) {
    const std::string_view header = file.peek(headerBytes);
    return header.size() == headerBytes && static_cast<unsigned char>(header.back()) < '\t';
}

TriangleSoup readBinary(FileCursor& file) {
    const auto count = static_cast<std::size_t>(loadScalar(Scalar::Uint32, &file.take(headerBytes)[titleBytes]));
    checkTriangleCount(count);
    const std::uintmax_t bodyBytes = file.size() - headerBytes;
    if (bodyBytes < count * facetBytes)
        throw Fault("is truncated: it has {} of its {} triangles", bodyBytes / facetBytes, count);
    TriangleSoup soup;
    soup.points.reserve(3 * count);
    soup.triangles.reserve(count);
    for (std::uint32_t first = 0; first < 3 * count; first += 3) {
        std::array<glm::vec3, 4> normalAndCorners;
        std::memcpy(normalAndCorners.data(), file.take(facetBytes).data(), sizeof normalAndCorners);
        soup.points.insert(soup.points.end(), normalAndCorners.begin() + 1, normalAndCorners.end());
        soup.triangles.emplace_back(first, first + 1, first + 2);
    }
    const std::string_view rest = file.peek(facetBytes);
    if (bodyBytes % facetBytes == 0 && !rest.empty() && rest.find_first_not_of(rest[0]) != std::string_view::npos)
        throw Fault("is damaged: it has {} triangles, and its header says {}", bodyBytes / facetBytes, count);
    return soup;
}

bool beginsWith(std::string_view word, std::string_view keyword) {
    return isKeyword(word.substr(0, keyword.size()), keyword);
}

/// Takes "endloop" or "end loop", for example.
bool takeEndOf(std::string_view what, std::string_view word, Words& rest) {
    return beginsWith(word, "end") && beginsWith(word.size() > 3 ? word.substr(3) : rest.next(), what);
}

/// Between loops it skips the words that it does not need, so names and unprintable normals do no harm.
TriangleSoup readText(FileCursor& file) {
    enum class Place : std::uint8_t { Start, InSolid, InLoop, AfterSolid };
    Place place = Place::Start;
    TriangleSoup soup;
    std::vector<std::uint32_t> corners;
    while (const auto line = file.line()) {
        Words words(file, *line);
        for (bool first = true; !words.atEnd(); first = false) {
            const std::string_view word = words.next();
            if (place == Place::InLoop && isKeyword(word, "vertex")) {
                corners.push_back(soup.addPoint(words.point()));
            } else if (place == Place::InLoop) {
                if (!takeEndOf("loop", word, words) || corners.size() < 3)
                    file.failAtLine("lacks a vertex");
                soup.addPolygon(corners);
                place = Place::InSolid;
            } else if (first && beginsWith(word, "solid")) {
                place = Place::InSolid;
            } else if (place == Place::Start) {
                throw Fault("is no STL file");
            } else if (isKeyword(word, "outer") && isKeyword(words.next(), "loop")) {
                corners.clear();
                place = Place::InLoop;
            } else if (first && isKeyword(word, "vertex")) {
                file.failAtLine("has a vertex outside a loop");
            } else if (takeEndOf("solid", word, words)) {
                place = Place::AfterSolid;
            }
        }
    }
    if (place != Place::AfterSolid)
        throw Fault(R"(is truncated: it lacks its "endsolid")");
    return soup;
}

} // namespace

TriangleSoup readStl(const std::filesystem::path& path, const Progress& progress) {
    FileCursor file(path, partOf(progress, 0, 0.99));
    if (isBinary(file))
        return readBinary(file);
    file.skipByteOrderMark();
    TriangleSoup soup = readText(file);
    soup.finish(partOf(progress, 0.99, 1));
    return soup;
}

} // namespace orbfill::mesh_files
