#include "app/cli/command_line.hpp"
#include "packing/platform/terminal.hpp"

int main(int argc, char** argv) {
    orbfill::platform::prepareProcess();
    return orbfill::cli::run(argc, argv);
}
