// Mesa 22's llvmpipe ends all loops, without a word, after 65,535 turns in one invocation. From then on each runs once.

uniform uint unknownZero; // Program sets it, so that the compiler cannot know

// Whether that has happened, so that what was worked out so far is wrong.
bool loopsAreCut() {
    uint turns = 0u;
    while (SOFTWARE_GL && turns < unknownZero + 3u)
        ++turns;
    return SOFTWARE_GL && turns < 3u;
}
