#include "packing/platform/fed_program.hpp"

namespace orbfill::platform {

std::string FedProgram::messages() const {
    constexpr std::uint64_t longest = 400;
    std::string text(std::min(messages_.size(), longest), ' ');
    messages_.read(0, std::as_writable_bytes(std::span(text)));
    return text;
}

} // namespace orbfill::platform
