// GCC 12's std::filesystem::path gives UTF-8, but takes its chars as Latin-1. The linker sends the conversion that it
// uses here instead; see WindowsLibraries.cmake.
#include <codecvt>

extern "C" std::codecvt_base::result
__wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_(const void* /*facet*/, std::mbstate_t& state, const char* from,
                                                       const char* fromEnd, const char*& fromNext, wchar_t* to,
                                                       wchar_t* toEnd, wchar_t*& toNext) {
    return std::codecvt_utf8_utf16<wchar_t>().in(state, from, fromEnd, fromNext, to, toEnd, toNext);
}
