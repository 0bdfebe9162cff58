#pragma once

#include <cstddef>
#include <cstdint>

namespace poolscope {

constexpr std::size_t kCacheLine = 64;

/// Asks for an object's cache lines ahead of their use. Any address will do, even null. A function that does nothing
/// else must always be inlined, or GCC drops it as having no effect.
[[gnu::always_inline]] inline void prefetch(const void* object, int endLine, int firstLine = 0) {
#pragma GCC unroll 8
    for (int line = firstLine; line < endLine; ++line) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): adding to a null pointer is undefined.
        __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(object) + line * kCacheLine));
    }
}

} // namespace poolscope
