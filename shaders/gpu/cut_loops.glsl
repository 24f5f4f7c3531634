// Tells Program::checkLoops() of a cut loop. The program binds the buffer itself.
#include "gpu/loop_limit.glsl"

layout(std430) writeonly buffer CutLoops {
    bool loopsWereCut;
};

// Call this after the last loop.
void noteCutLoops() {
    if (loopsAreCut())
        loopsWereCut = true;
}
