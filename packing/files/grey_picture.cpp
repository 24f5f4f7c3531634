#include "packing/files/grey_picture.hpp"

#include "packing/base/error.hpp"
#include "packing/files/picture_file.hpp"

#include <algorithm>
#include <glm/gtc/type_precision.hpp>
#include <utility>

namespace orbfill {

GreyPicture readGreyPicture(const std::filesystem::path& path, std::int64_t mostPixels, const Progress& progress) {
    const PictureFile file(path, progress);
    const glm::ivec2 size = file.size();
    const auto area = [](glm::ivec2 sides) { return std::int64_t{sides.x} * sides.y; };
    if (area(size) > GreyPicture::maxFilePixels)
        throw Error("the image {} is {} x {}, past the limit of {} megapixels", path.string(), size.x, size.y,
                    GreyPicture::maxFilePixels / 1000000);
    int factor = 1;
    while (area((size + factor - 1) / factor) > mostPixels)
        ++factor;

    GreyPicture picture{(size + factor - 1) / factor};
    picture.pixels.reserve(area(picture.size));
    std::vector<glm::u64vec2> sums(picture.size.x);
    file.decodeWords(2, [&](int y, std::span<const std::uint16_t> greyAndAlpha) {
        const int rows = y % factor + 1;
        for (int first = 0; glm::u64vec2 & sum : sums) {
            const int columns = std::min(factor, size.x - first);
            for (std::size_t x = first; static_cast<int>(x) < first + columns; ++x)
                sum += glm::u64vec2(greyAndAlpha[2 * x], GreyPicture::white) * std::uint64_t{greyAndAlpha[2 * x + 1]};
            first += columns;
            if (rows == factor || y + 1 == size.y) {
                const glm::u16vec2 mean =
                    std::exchange(sum, {0, 0}) / (std::uint64_t{GreyPicture::white} * columns * rows);
                picture.pixels.push_back({mean.x, mean.y});
            }
        }
    });
    return picture;
}

} // namespace orbfill
