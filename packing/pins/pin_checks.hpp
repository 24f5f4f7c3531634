#pragma once

#include "packing/base/error.hpp"
#include "packing/pins/pin_list.hpp"
#include "packing/scene/scene.hpp"

namespace orbfill {

/// Its name, or else its number among `pinned`.
std::string labelOf(const Pin& pin, std::size_t index);

/// A scene's pins as spheres on its grid: those of `pinned` that are not hidden, then those of its file.
class CheckedPins {
public:
    /// Throws an Error that names pins that overlap, are too small for the grid, or leave the block.
    CheckedPins(const Rules& rules, const PinFile& file, const Progress& progress);

    const Packing& packing() const { return packing_; }
    std::size_t firstOfFile() const { return numbers_.size() - inFile_; }

    /// Begins with the pin's name, and is about its `member`, or the file that it comes from.
    Error fault(std::size_t pin, std::string_view member, const Message& what) const;

private:
    std::string nameOf(std::size_t pin) const;
    void add(const ListedPin& pin, const Sphere* exact, bool inFile);
    double tolerance(double radius) const;
    void checkOverlaps(const Progress& progress);
    void makeSeedsDistinct();

    Rules rules_;
    bool fromCache_;
    std::size_t inFile_ = 0;
    Packing packing_;
    std::vector<std::uint32_t> numbers_; ///< an index into `pinned`, or ListedPin::number
};

} // namespace orbfill
