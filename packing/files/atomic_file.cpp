#include "packing/files/atomic_file.hpp"

#include "packing/base/error.hpp"
#include "packing/base/words.hpp"
#include "packing/files/input_file.hpp"

#include <algorithm>

namespace orbfill {

Destination Destination::sparing(std::vector<std::filesystem::path> more) const {
    more.insert(more.end(), sources.begin(), sources.end());
    return {path, std::move(more)};
}

const std::filesystem::path& Destination::checkIsNoSource() const {
    for (const std::filesystem::path& source : sources)
        if (std::error_code absent; equivalent(source, path, absent))
            throw Error("{}: this is an input that the work is made from; give the output another name", path.string());
    return path;
}

void writeFile(const Destination& target, std::string_view bytes) {
    AtomicFile file(target);
    file.write(bytes);
    file.commit();
}

void checkWritable(const Destination& target) {
    // To open and close a pipe would end its reader.
    std::error_code ignored;
    if (!is_fifo(target.path, ignored))
        const AtomicFile trial(target);
}

std::filesystem::path freeName(const std::filesystem::path& wanted) {
    std::filesystem::path name = wanted;
    std::error_code unknown;
    for (int number = 2; exists(symlink_status(name, unknown)); ++number)
        name.replace_filename(fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
    return name;
}

std::string readFile(const std::filesystem::path& path, std::uintmax_t maxBytes) {
    InputFile file(path);
    const auto checkSize = [&](std::uintmax_t size) {
        if (size > maxBytes)
            throw Error("{} is larger than the limit of {:.4g} MiB", path.string(),
                        static_cast<double>(maxBytes) / (1 << 20));
    };
    checkSize(file.size());
    std::string bytes(std::max<std::size_t>(file.size() + 1, 4096), '\0');
    for (std::size_t filled = 0;; bytes.resize(2 * filled)) {
        filled += file.read(std::span(bytes).subspan(filled));
        checkSize(filled);
        if (filled < bytes.size()) {
            bytes.resize(filled);
            return bytes;
        }
    }
}

std::string extensionOf(const std::filesystem::path& path) {
    return lowerCase(path.extension().string());
}

} // namespace orbfill
