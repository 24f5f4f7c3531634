#pragma once

#include <algorithm>
#include <list>
#include <memory>

namespace orbfill {

/// Keeps each value while something else holds it, and the latest few besides.
template <class Key, class Value>
class RecentCache {
public:
    explicit RecentCache(std::size_t spares) : spares_(spares) {}

    template <class Make>
    std::shared_ptr<const Value> get(const Key& key, const Make& make) {
        const auto found = std::ranges::find(entries_, key, &Entry::key);
        if (found != entries_.end())
            entries_.splice(entries_.begin(), entries_, found);
        else
            entries_.push_front({key, std::make_shared<const Value>(make())});
        auto value = entries_.front().value;
        trim();
        return value;
    }

    void trim() {
        std::size_t unused = 0;
        entries_.remove_if([&](const Entry& entry) { return entry.value.use_count() == 1 && ++unused > spares_; });
    }

private:
    struct Entry {
        Key key;
        std::shared_ptr<const Value> value;
    };

    std::size_t spares_;
    std::list<Entry> entries_; ///< latest first
};

} // namespace orbfill
