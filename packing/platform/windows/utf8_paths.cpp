// GCC 12's std::filesystem::path gives UTF-8, but takes its chars as Latin-1. The linker sends the conversion that it
// uses here instead; see WindowsLibraries.cmake.
#include "packing/platform/windows/system.hpp"

#include <locale>

/// A path converts in one call, with room for a wide character from each byte. Bad bytes become U+FFFD.
extern "C" std::codecvt_base::result
__wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_(const void* /*facet*/, std::mbstate_t& /*state*/,
                                                       const char* from, const char* fromEnd, const char*& fromNext,
                                                       wchar_t* to, wchar_t* toEnd, wchar_t*& toNext) {
    fromNext = fromEnd;
    toNext =
        to + MultiByteToWideChar(CP_UTF8, 0, from, static_cast<int>(fromEnd - from), to, static_cast<int>(toEnd - to));
    return std::codecvt_base::ok;
}
