#include "packing/files/atomic_file.hpp"

#include "packing/base/error.hpp"
#include "packing/base/words.hpp"
#include "packing/files/input_file.hpp"

#include <algorithm>

namespace orbfill {
namespace {

template <class Step>
void writing(const std::filesystem::path& target, const Step& step) {
    try {
        step();
    } catch (const std::system_error& error) {
        const bool noFolder = error.code() == std::errc::no_such_file_or_directory;
        throw Error("cannot write {}: {}", target.string(),
                    noFolder ? "its folder does not exist" : error.code().message());
    }
}

} // namespace

Destination Destination::sparing(std::vector<std::filesystem::path> more) const {
    more.insert(more.end(), sources.begin(), sources.end());
    return {path, std::move(more)};
}

void Destination::checkIsNoSource() const {
    for (const std::filesystem::path& source : sources)
        if (std::error_code absent; equivalent(source, path, absent))
            throw Error("{}: this is an input that the work is made from; give the output another name", path.string());
}

AtomicFile::AtomicFile(const Destination& target) : target_(target.path) {
    target.checkIsNoSource();
    writing(target_, [&] { staged_.emplace(target_); });
}

void AtomicFile::write(std::string_view bytes) {
    writing(target_, [&] { staged_->write(bytes); });
}

void AtomicFile::overwrite(std::uint64_t offset, std::string_view bytes) {
    writing(target_, [&] { staged_->overwrite(offset, bytes); });
}

void AtomicFile::commit() {
    writing(target_, [&] { staged_->publish(); });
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
