#include "packing/base/progress.hpp"
#include "packing/meshes/readers.hpp"
#include "packing/meshes/scalar.hpp"
#include "packing/meshes/words.hpp"

#include <array>

namespace orbfill::mesh_files {
namespace {

enum class Encoding : std::uint8_t { Text, LittleEndian, BigEndian, Other };
enum class Kind : std::uint8_t { Vertex, Face, Strips, Other };
enum class Role : std::uint8_t { X, Y, Z, Corners, Other };

struct Property {
    std::optional<Scalar> lengthType; ///< of a list
    Scalar type;
    Role role;
};

struct Element {
    Kind kind;
    std::size_t count;
    std::vector<Property> properties;

    bool has(Role role) const { return std::ranges::count(properties, role, &Property::role) > 0; }
};

struct Header {
    Encoding encoding = Encoding::Other;
    std::vector<Element> elements;
};

/// The names are in the order of the enum's values. Any other word gives the value after those.
template <class Enum>
Enum lookUp(std::string_view word, std::initializer_list<std::string_view> names) {
    return static_cast<Enum>(std::ranges::find_if(names, [&](auto name) { return isKeyword(word, name); }) -
                             names.begin());
}

Scalar scalarNamed(std::string_view word, const FileCursor& file) {
    const Scalar type = std::min(
        lookUp<Scalar>(word, {"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "float", "double"}),
        lookUp<Scalar>(
            word, {"int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64", "float32", "float64"}));
    if (type > Scalar::Float64)
        file.failAtLine("names an unknown type");
    return type;
}

std::size_t toCount(double number) {
    if (!(number >= 0 && number < 1e18))
        throw Fault("is damaged: it has a count of {}", number);
    return static_cast<std::size_t>(number);
}

Property parseProperty(Words words, const FileCursor& file) {
    Property property{};
    std::string_view word = words.next();
    if (isKeyword(word, "list")) {
        property.lengthType = scalarNamed(words.next(), file);
        word = words.next();
    }
    property.type = scalarNamed(word, file);
    word = words.next();
    const bool corners = isKeyword(word, "vertex_indices") || isKeyword(word, "vertex_index");
    const auto axis = lookUp<Role>(word, {"x", "y", "z"});
    property.role = property.lengthType ? (corners ? Role::Corners : Role::Other)
                    : axis <= Role::Z   ? axis
                                        : Role::Other;
    return property;
}

Header readHeader(FileCursor& file) {
    file.skipByteOrderMark();
    Header header;
    bool begun = false;
    while (const auto line = file.line()) {
        Words words(file, *line);
        const std::string_view keyword = words.next();
        begun = begun || isKeyword(keyword, "ply");
        if (!begun && !keyword.empty())
            throw Fault("is no PLY file");
        if (isKeyword(keyword, "format")) {
            header.encoding = lookUp<Encoding>(words.next(), {"ascii", "binary_little_endian", "binary_big_endian"});
        } else if (isKeyword(keyword, "element")) {
            const auto kind = lookUp<Kind>(words.next(), {"vertex", "face", "tristrips"});
            header.elements.push_back({kind, toCount(words.number())});
        } else if (isKeyword(keyword, "property") && !header.elements.empty()) {
            header.elements.back().properties.push_back(parseProperty(words, file));
        } else if (isKeyword(keyword, "end_header")) {
            return header;
        }
    }
    throw Fault("is truncated");
}

void check(const Header& header) {
    if (header.encoding == Encoding::Other)
        throw Fault("is damaged: its header names no known format");
    bool anyFaces = false;
    for (const Element& element : header.elements) {
        if (element.kind == Kind::Vertex) {
            checkPointCount(element.count);
            if (!element.has(Role::X) || !element.has(Role::Y) || !element.has(Role::Z))
                throw Fault("is damaged: its vertices lack x, y or z");
        } else if (element.kind != Kind::Other && element.has(Role::Corners)) {
            checkTriangleCount(element.count);
            anyFaces = anyFaces || element.count > 0;
        }
    }
    if (!anyFaces)
        throw Fault("has no volume: it has no faces");
}

/// Gives the numbers of one record after another.
class Body {
public:
    Body(FileCursor& file, Encoding encoding) : file_(file), encoding_(encoding), words_(file, "") {}

    /// Keeps the properties that have a role.
    void readRecord(const Element& element, glm::dvec3& point, std::vector<double>& corners) {
        if (encoding_ == Encoding::Text)
            nextLine();
        corners.clear();
        for (const Property& property : element.properties)
            for (std::size_t left = property.lengthType ? toCount(take(*property.lengthType)) : 1; left > 0; --left)
                if (property.role == Role::Other)
                    skip(property.type);
                else if (property.role == Role::Corners)
                    corners.push_back(take(property.type));
                else
                    point[static_cast<int>(property.role)] = take(property.type);
    }

private:
    void nextLine() {
        do {
            const auto line = file_.line();
            if (!line)
                throw Fault("is truncated");
            words_ = Words(file_, *line);
        } while (words_.atEnd());
    }

    double take(Scalar type) {
        if (encoding_ == Encoding::Text)
            return words_.number();
        const std::string_view bytes = file_.take(sizeOf(type));
        if (encoding_ == Encoding::LittleEndian)
            return loadScalar(type, bytes.data());
        std::array<char, sizeof(double)> swapped{};
        std::ranges::reverse_copy(bytes, swapped.begin());
        return loadScalar(type, swapped.data());
    }

    void skip(Scalar type) {
        if (encoding_ != Encoding::Text)
            file_.take(sizeOf(type));
        else if (words_.next().empty())
            file_.failAtLine("lacks a number");
    }

    FileCursor& file_;
    Encoding encoding_;
    Words words_;
};

void readElement(Body& body, const Element& element, TriangleSoup& soup) {
    glm::dvec3 point(0);
    std::vector<double> numbers;
    std::vector<std::uint32_t> corners;
    for (std::size_t record = 0; record < element.count && !element.properties.empty(); ++record) {
        body.readRecord(element, point, numbers);
        corners.clear();
        if (element.kind == Kind::Vertex) {
            soup.addPoint(point);
        } else if (element.kind == Kind::Face) {
            std::ranges::transform(numbers, std::back_inserter(corners), toIndex);
            soup.addPolygon(corners);
        } else if (element.kind == Kind::Strips) {
            for (const double number : numbers) {
                if (number == -1)
                    corners.clear();
                else
                    corners.push_back(toIndex(number));
                if (corners.size() >= 3)
                    soup.addTriangle(stripTriangle(corners, corners.size() - 1));
            }
        }
    }
}

} // namespace

TriangleSoup readPly(const std::filesystem::path& path, const Progress& progress) {
    FileCursor file(path, partOf(progress, 0, 0.95));
    const Header header = readHeader(file);
    check(header);
    Body body(file, header.encoding);
    TriangleSoup soup;
    for (const Element& element : header.elements)
        readElement(body, element, soup);
    soup.finish(partOf(progress, 0.95, 1));
    return soup;
}

} // namespace orbfill::mesh_files
