// winpthreads 10 recycles a detached thread's record before the thread is done with it, so the next thread to start may
// never run. The linker sends pthread_detach here instead; see WindowsLibraries.cmake.
#include "packing/platform/windows/system.hpp"

#include <pthread.h>

#include <bit>

/// Leaves a thread of Windows' own to join it.
extern "C" int __wrap_pthread_detach(pthread_t thread) {
    const auto join = [](void* which) -> DWORD { return pthread_join(std::bit_cast<pthread_t>(which), nullptr); };
    HANDLE joiner = CreateThread(nullptr, 0, join, std::bit_cast<void*>(thread), 0, nullptr);
    return joiner != nullptr && CloseHandle(joiner) != 0 ? 0 : EAGAIN;
}
