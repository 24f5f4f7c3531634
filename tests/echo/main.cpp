// Stands in for ffmpeg in the tests: prints its arguments and its input, and fails if it had no arguments.
#include <iostream>

int main(int argc, char** argv) {
    for (int index = 1; index < argc; ++index)
        std::cout << '[' << argv[index] << ']';
    std::cout << std::cin.rdbuf();
    return argc > 1 ? 0 : 1;
}
