// All the distance fields and images that a shader reads, one after another.
#ifdef WRITES_TREE_WORDS
layout(std430) buffer TreeWords {
    uint treeWords[];
};
#else
layout(std430) readonly buffer TreeWords {
    uint treeWords[];
};
#endif
uniform usamplerBuffer treeTexels;

// Software GL reads a texture several times faster.
uint treeWord(uint address) {
    return SOFTWARE_GL ? texelFetch(treeTexels, int(address)).x : treeWords[address];
}
