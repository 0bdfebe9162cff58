#include "engine/trace/log.h"

#include "engine/base/large_pages.h"
#include "engine/base/platform.h"

#include <algorithm>
#include <bit>
#include <new>

namespace poolscope {

void* growLog(void* memory, std::size_t& bytes, std::size_t recordBytes) {
    // With the allocator's own header, a large block is then a whole number of large pages.
    constexpr std::size_t kHeader = 32;
    const std::size_t block = std::max(2 * kHeader, std::bit_ceil(bytes + recordBytes + kHeader));
    void* grown = std::realloc(memory, block - kHeader);
    if (grown == nullptr) {
        throw std::bad_alloc();
    }
    bytes = block - kHeader;
    if (block >= kLargePage) {
        platform::preferLargePages(grown, bytes);
    }
    return grown;
}

} // namespace poolscope
