#include "packing/gpu/team_queue.hpp"

#include "shaders/gpu/records.hpp"

namespace orbfill::gpu {
namespace {

using Header = glsl::QueueHeader;

/// Each run takes a fresh header from a ring, so that they are cleared by the hundred and not one by one.
constexpr std::uint32_t slots = 256;
constexpr std::uint32_t halfRing = slots / 2;

} // namespace

std::uint64_t TeamQueue::bytesFor(std::uint32_t capacity) {
    return sizeof(std::uint32_t) * capacity * glsl::queueTiers * 2;
}

void TeamQueue::reset(std::uint32_t capacity) {
    headers_.reserve("a work queue", slots * sizeof(Header));
    items_.resize("a work queue", bytesFor(capacity));
    headers_.fill(0);
    capacity_ = capacity;
    slot_ = 0;
}

void TeamQueue::bind(Program& producer) const {
    producer.bind("QueueHeaders", headers_).bind("QueueItems", items_);
    producer.set("queueCapacity", capacity_).set("fillingSlot", slot_);
    // A GPU has invocations to spare and waits on memory; software pays for every one.
    producer.set("tierLimits", device().software ? glm::vec3(4, 20, 48) : glm::vec3(2, 5, 12));
}

void TeamQueue::run(Program& consumer) {
    const std::uint32_t taken = slot_;
    slot_ = (slot_ + 1) % slots;
    if (slot_ % halfRing == 0)
        headers_.fill(0, slot_ * sizeof(Header), halfRing * sizeof(Header));
    bind(consumer);
    consumer.set("takenSlot", taken).runIndirect(headers_, taken * sizeof(Header));
}

bool TeamQueue::empty() const {
    return headers_.readOne<Header>(slot_).groups == 0;
}

} // namespace orbfill::gpu
