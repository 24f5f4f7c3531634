#include "packing/gpu/listing.hpp"

namespace orbfill::gpu {

std::uint32_t runListing(Program& program, std::uint32_t taken, Buffer& counter, const ListedItems& items) {
    for (std::uint32_t listed = 0; taken > 0;) {
        items.buffer.reserve(items.purpose, std::max<std::uint64_t>(listed, 1) * items.bytesEach);
        counter.fill(0);
        const auto room = static_cast<std::uint32_t>(items.buffer.size() / items.bytesEach);
        program.bind("Listed", counter).bind(items.block, items.buffer);
        program.set("listRoom", room).set("itemCount", taken).run(taken);
        if (listed = counter.readOne<std::uint32_t>(); listed <= room)
            return listed;
    }
    return 0;
}

} // namespace orbfill::gpu
