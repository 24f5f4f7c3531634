// The pixels whose paths took more steps than the driver's loops allow. Set by CutPaths.
layout(std430) buffer CutPixels {
    uint unfinishedPaths;
    ivec2 cutPixels[];
};
