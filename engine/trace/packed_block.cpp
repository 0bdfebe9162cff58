#include "engine/trace/packed_block.h"

#include "engine/base/large_pages.h"

namespace poolscope {

std::byte* BlockMemory::allocate(std::size_t bytes) {
    if (!memory_) {
        memory_ = std::make_shared<std::pmr::monotonic_buffer_resource>(largePages());
    }
    return static_cast<std::byte*>(memory_->allocate(bytes, alignof(std::uint64_t)));
}

void measureColumns(std::span<const ColumnValues> columns, std::uint64_t* shared, std::uint8_t* offsets) {
    *offsets = 0;
    for (const ColumnValues& values : columns) {
        // Four at a time, which the compiler turns into vector instructions.
        std::uint64_t setInAll = ~0ULL;
        std::uint64_t setInAny = 0;
        for (std::size_t i = 0; i < kRecordsInBlock / 4; ++i) {
            const auto part = [&](std::size_t quarter) { return values[quarter * kRecordsInBlock / 4 + i]; };
            setInAll &= part(0) & part(1) & part(2) & part(3);
            setInAny |= part(0) | part(1) | part(2) | part(3);
        }
        *shared++ = setInAll;
        offsets[1] = offsets[0] + (std::bit_width(setInAll ^ setInAny) + 7) / 8;
        ++offsets;
    }
}

void writeColumns(std::span<const ColumnValues> columns, const std::uint8_t* offsets, std::byte* out) {
    for (const ColumnValues& values : columns) {
        if (const std::size_t width = offsets[1] - offsets[0]; width > 0) {
            // Each value overwrites the high bytes of the one before.
#pragma GCC unroll 16
            for (const std::uint64_t value : values) {
                std::memcpy(out, &value, sizeof value);
                out += width;
            }
        }
        ++offsets;
    }
}

} // namespace poolscope
