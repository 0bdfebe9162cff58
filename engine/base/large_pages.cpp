#include "engine/base/large_pages.h"

#include "engine/base/platform.h"

namespace poolscope {
namespace {

class LargePages final : public std::pmr::memory_resource {
    static std::align_val_t alignmentOf(std::size_t bytes, std::size_t least) {
        return std::align_val_t(bytes >= kLargePage ? kLargePage : least);
    }

    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        void* memory = ::operator new(bytes, alignmentOf(bytes, alignment));
        if (bytes >= kLargePage) {
            platform::preferLargePages(memory, bytes);
        }
        return memory;
    }

    void do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) override {
        ::operator delete(memory, alignmentOf(bytes, alignment));
    }

    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

} // namespace

std::pmr::memory_resource* largePages() {
    static LargePages resource;
    return &resource;
}

} // namespace poolscope
