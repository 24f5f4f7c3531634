#include "app/cli/command_line.hpp"

int main(int argc, char** argv) {
    return orbfill::cli::run(argc, argv);
}
