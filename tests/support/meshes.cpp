#include "tests/support/meshes.hpp"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <fstream>
#include <numbers>
#include <sstream>

namespace orbfill::test {

Triangles boxTriangles(glm::dvec3 low, glm::dvec3 high) {
    Triangles triangles;
    for (int side = 0; side < 6; ++side) {
        const int axis = side / 2;
        const auto corner = [&](bool u, bool v) {
            glm::dvec3 point;
            point[axis] = (side % 2 == 0 ? low : high)[axis];
            point[(axis + 1) % 3] = ((side % 2 == 0 ? v : u) ? high : low)[(axis + 1) % 3];
            point[(axis + 2) % 3] = ((side % 2 == 0 ? u : v) ? high : low)[(axis + 2) % 3];
            return point;
        };
        triangles.push_back({corner(false, false), corner(true, false), corner(true, true)});
        triangles.push_back({corner(false, false), corner(true, true), corner(false, true)});
    }
    return triangles;
}

Triangles ringTriangles(double major, double minor, int steps, double ripple) {
    const auto point = [&](int around, int across) {
        const double u = 2 * std::numbers::pi * (around % steps) / steps;
        const double v = 2 * std::numbers::pi * (across % steps) / steps;
        const double tube = minor + ripple * std::sin(17 * u) * std::sin(7 * v);
        const double reach = major + tube * std::cos(v);
        return glm::dvec3(reach * std::cos(u), tube * std::sin(v), -reach * std::sin(u));
    };
    Triangles triangles;
    for (int u = 0; u < steps; ++u)
        for (int v = 0; v < steps; ++v) {
            triangles.push_back({point(u, v), point(u + 1, v), point(u + 1, v + 1)});
            triangles.push_back({point(u, v), point(u + 1, v + 1), point(u, v + 1)});
        }
    return triangles;
}

std::string asObj(const Triangles& triangles) {
    std::string text;
    for (const Triangle& triangle : triangles) {
        for (const glm::dvec3 point : triangle)
            text += fmt::format("v {:.8g} {:.8g} {:.8g}\n", point.x, point.y, point.z);
        text += "f -3 -2 -1\n";
    }
    return text;
}

Triangles readObj(const std::filesystem::path& path) {
    std::vector<glm::dvec3> points;
    Triangles triangles;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        std::istringstream words(line.substr(std::min<std::size_t>(2, line.size())));
        if (glm::dvec3 point; line.starts_with("v ") && words >> point.x >> point.y >> point.z)
            points.push_back(point);
        std::vector<glm::dvec3> face;
        for (std::string word; line.starts_with("f ") && words >> word;)
            face.push_back(points.at(std::stol(word) + (word[0] == '-' ? std::ssize(points) : -1)));
        for (std::size_t last = 2; last < face.size(); ++last)
            triangles.push_back({face[0], face[last - 1], face[last]});
    }
    return triangles;
}

double distanceTo(const Triangles& triangles, glm::dvec3 point) {
    double nearest = INFINITY;
    for (const Triangle& triangle : triangles) {
        const glm::dvec3 normal = glm::normalize(glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]));
        bool overFace = true;
        for (int side = 0; side < 3; ++side) {
            const glm::dvec3 along = triangle[(side + 1) % 3] - triangle[side];
            const glm::dvec3 offset = point - triangle[side];
            overFace = overFace && glm::dot(glm::cross(along, offset), normal) > 0;
            nearest = std::min(
                nearest,
                glm::length(offset - along * std::clamp(glm::dot(offset, along) / glm::dot(along, along), 0.0, 1.0)));
        }
        nearest = overFace ? std::min(nearest, std::abs(glm::dot(point - triangle[0], normal))) : nearest;
    }
    return nearest;
}

double windingNumber(const Triangles& triangles, glm::dvec3 point) {
    double halfAngles = 0;
    for (const Triangle& triangle : triangles) {
        const glm::dvec3 a = glm::normalize(triangle[0] - point);
        const glm::dvec3 b = glm::normalize(triangle[1] - point);
        const glm::dvec3 c = glm::normalize(triangle[2] - point);
        halfAngles += std::atan2(glm::dot(a, glm::cross(b, c)), 1 + glm::dot(a, b) + glm::dot(b, c) + glm::dot(c, a));
    }
    return halfAngles / (2 * std::numbers::pi);
}

} // namespace orbfill::test
