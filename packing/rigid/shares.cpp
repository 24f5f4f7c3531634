#include "packing/rigid/shares.hpp"

#include "packing/darts/size_mix.hpp"

#include <numeric>

namespace orbfill {

Shares::Shares(const LayerRules& rules, std::uint32_t firstKind) : firstKind_(firstKind) {
    for (const PieceRule& piece : rules.pieces)
        kinds.wanted.push_back(piece.share);
    if (!rules.sizes.empty())
        sizes.wanted = SizeMix(rules, 1, {}).shares();
    for (Split* split : {&kinds, &sizes}) {
        if (split->wanted.empty())
            split->wanted = {1};
        const double sum = std::accumulate(split->wanted.begin(), split->wanted.end(), 0.0);
        for (double& share : split->wanted)
            share /= sum;
        split->counts.resize(split->wanted.size());
    }
}

void Shares::add(const glsl::RigidBody& body, int count) {
    kinds.counts[entryOf(body)] += count;
    sizes.counts[body.size] += count;
    sizes.total = kinds.total += count;
}

bool Shares::admits(const glsl::RigidBody& body) const {
    return kinds.excessOf(entryOf(body)) < slack() && sizes.excessOf(body.size) < slack();
}

bool Shares::spares(const glsl::RigidBody& body) const {
    return kinds.excessOf(entryOf(body)) > -slack() && sizes.excessOf(body.size) > -slack();
}

bool Shares::isSurplus(const glsl::RigidBody& body) const {
    const auto isIn = [this](const Split& split, std::size_t part) {
        double worst = 0;
        for (std::size_t other = 0; other < split.counts.size(); ++other)
            worst = std::max(worst, std::abs(split.excessOf(other)));
        return split.excessOf(part) > 0 && worst > std::max(2 * slack(), 1.0);
    };
    return isIn(kinds, entryOf(body)) || isIn(sizes, body.size);
}

std::vector<float> Shares::Split::chances() const {
    std::vector<double> lacking(wanted.size());
    for (std::size_t part = 0; part < wanted.size(); ++part)
        lacking[part] = std::max(wanted[part] * (0.01 * total + 1) - excessOf(part), 0.0);
    std::partial_sum(lacking.begin(), lacking.end(), lacking.begin());
    std::vector<float> chances;
    chances.reserve(lacking.size());
    for (const double soFar : lacking)
        chances.push_back(static_cast<float>(soFar / lacking.back()));
    return chances;
}

} // namespace orbfill
