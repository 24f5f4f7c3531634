// Puts a batch's spheres in the order of their darts. Darts land evenly over the batch, so a bucket sort does it in
// three runs: chain each landing to its bucket, add up the buckets' sizes, and rank each landing in its chain.
layout(local_size_x = 256) in;
#define SPHERE_ACCESS
#include "gpu/invocation.glsl"
#include "spheres/sphere_set.glsl"

#include "darts/landings.glsl"

layout(std430) restrict buffer Buckets {
    Bucket buckets[];
};
layout(std430) restrict buffer Chains {
    uint nextInChain[];
};
layout(std430) restrict writeonly buffer SortedRadii {
    float sortedRadii[];
};

uniform samplerBuffer landedBalls;
uniform int run;
uniform uint layer;
uniform uint firstDart;
uniform uint bucketBits; // a bucket takes 2^bucketBits darts
uniform uint bucketsPerInvocation;

shared uint sums[gl_WorkGroupSize.x];

uint bucketOf(uint landing) {
    return (landings[landing].dart - firstDart) >> bucketBits;
}

void chain(uint landing) {
    atomicAdd(buckets[bucketOf(landing)].size, 1u);
    nextInChain[landing] = atomicExchange(buckets[bucketOf(landing)].chain, landing + 1u);
}

// One group does it all.
void addUpSizes(uint part) {
    uint first = part * bucketsPerInvocation;
    uint sum = 0u;
    for (uint bucket = first; bucket < first + bucketsPerInvocation; ++bucket)
        sum += buckets[bucket].size;
    sums[part] = sum;
    barrier();
    sum = 0u;
    for (uint earlier = 0u; earlier < part; ++earlier)
        sum += sums[earlier];
    for (uint bucket = first; bucket < first + bucketsPerInvocation; ++bucket) {
        uint size = buckets[bucket].size;
        buckets[bucket].size = sum;
        sum += size;
    }
}

void place(uint landing) {
    Bucket bucket = buckets[bucketOf(landing)];
    uint dart = landings[landing].dart;
    uint rank = bucket.size;
    for (uint link = bucket.chain; link != 0u; link = nextInChain[link - 1u])
        rank += uint(landings[link - 1u].dart < dart);
    vec4 ball = texelFetch(landedBalls, int(spheresBefore + landing));
    sortedRadii[rank] = ball.w;
    balls[spheresBefore + rank] = ball;
    sphereTags[spheresBefore + rank] = SphereTag(landings[landing].seed, layer);
}

void main() {
    uint index = invocationIndex();
    if (run == SortRun::AddUp)
        addUpSizes(index);
    else if (run == SortRun::Chain && index < landingCount)
        chain(index);
    else if (index < landingCount)
        place(index);
}
