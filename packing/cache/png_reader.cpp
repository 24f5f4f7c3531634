#include "packing/cache/png_reader.hpp"

#include <png.h>

#include <array>
#include <utility>

namespace orbfill::png {

Reader::Library::~Library() {
    png_destroy_read_struct(&png, &info, nullptr);
}

Reader::Reader(const std::filesystem::path& path, std::string_view keywordPrefix, std::string_view keptType)
    : path_(path), file_(path), keywordPrefix_(keywordPrefix), keptType_(keptType),
      memoryLeft_((1 << 30) + 2 * file_.size()) {
    std::array<char, 8> signature{};
    const std::size_t length = file_.read(signature);
    if (length == 0)
        throw Error("{} is empty", path_.string());
    if (png_sig_cmp(reinterpret_cast<png_const_bytep>(signature.data()), 0, length) != 0)
        throw Error("{} is not a cache: it does not start as a PNG file does", path_.string());
    startLibrary();
    const auto& [png, info] = library_;
    png_set_sig_bytes(png, signature.size());
    png_read_info(png, info);
    const int type = png_get_color_type(png, info);
    header_ = {png_get_image_width(png, info), png_get_image_height(png, info),
               type == PNG_COLOR_TYPE_PALETTE || (type == PNG_COLOR_TYPE_RGBA && png_get_bit_depth(png, info) == 8),
               png_get_interlace_type(png, info) != PNG_INTERLACE_NONE};
}

/// libpng's calls back may not return on an error. They throw, and its state is then fit only to be destroyed.
void Reader::startLibrary() {
    static const auto self = [](png_structp png) -> Reader& { return *static_cast<Reader*>(png_get_mem_ptr(png)); };
    const auto fail = [](png_structp png, const char* message) { throw self(png).damaged(message); };
    // A small file can claim, or inflate to, any amount of text.
    const auto allocate = [](png_structp png, png_alloc_size_t bytes) {
        std::uintmax_t& left = self(png).memoryLeft_;
        left -= std::min<std::uintmax_t>(left, bytes);
        return left > 0 ? std::malloc(bytes) : nullptr;
    };
    png_structp& png = library_.png;
    png = png_create_read_struct_2(
        PNG_LIBPNG_VER_STRING, nullptr, fail, [](png_structp, const char*) {}, this, allocate, nullptr);
    library_.info = png_create_info_struct(png);
    if (library_.info == nullptr)
        throw std::bad_alloc();
    png_set_read_fn(png, nullptr, [](png_structp from, png_bytep bytes, std::size_t count) {
        self(from).read({reinterpret_cast<char*>(bytes), count});
    });
    png_set_read_user_chunk_fn(png, nullptr, [](png_structp from, png_unknown_chunkp chunk) {
        if (reinterpret_cast<const char*>(chunk->name) == self(from).keptType_)
            self(from).chunks_.emplace_back(chunk->data, chunk->data + chunk->size);
        return 1;
    });
    // No chunk may alter the pixels or, by being a poor colour profile, make a sound file fail.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, reinterpret_cast<png_const_bytep>("tEXt\0zTXt\0iTXt"),
                                3);
    png_set_benign_errors(png, 0);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_chunk_malloc_max(png, 1 << 28);
    png_set_compression_buffer_size(png, 1 << 18);
}

Error Reader::damaged(std::string_view how) const {
    return Error("{} is damaged: {}", path_.string(), how);
}

void Reader::read(std::span<char> bytes) {
    if (file_.read(bytes) == bytes.size())
        return;
    if (file_.lastBytes(8) == "IEND\xae\x42\x60\x82")
        throw damaged("a chunk's length runs past the end of the file");
    throw Error("{} is truncated: its end is missing", path_.string());
}

Reader::Texts Reader::texts() const {
    png_textp all = nullptr;
    const int count = png_get_text(library_.png, library_.info, &all, nullptr);
    Texts texts;
    for (const png_text& text : std::span(all, count))
        if (std::string_view(text.key).starts_with(keywordPrefix_))
            texts[text.key] = text.text;
    return texts;
}

void Reader::readRow(std::span<std::byte> pixels) {
    if (!std::exchange(rowsStarted_, true)) {
        png_set_expand(library_.png);
        png_set_add_alpha(library_.png, 255, PNG_FILLER_AFTER);
    }
    png_read_row(library_.png, reinterpret_cast<png_bytep>(pixels.data()), nullptr);
}

void Reader::readEnd() {
    png_read_end(library_.png, library_.info);
}

} // namespace orbfill::png
