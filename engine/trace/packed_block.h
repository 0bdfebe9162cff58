// Neighbouring records differ little. A block keeps each field as a column: the high bytes that all of its values share
// once, and the rest for each record. Any field of any record is then read in a few instructions.
#pragma once

#include "engine/base/prefetch.h"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <memory_resource>
#include <span>

namespace poolscope {

constexpr std::size_t kRecordsInBlock = 64;

/// Where one trace's blocks lie, on large pages. They never change, so copies of a trace share them.
class BlockMemory {
public:
    std::byte* allocate(std::size_t bytes);

private:
    std::shared_ptr<std::pmr::memory_resource> memory_;
};

/// Says what a record's fields are: `of(record)` gives them as an array of numbers, and `record(numbers)` undoes that.
template <class Record>
struct Columns;

using ColumnValues = std::array<std::uint64_t, kRecordsInBlock>;

/// Notes what each column's values share, and how many bytes of a record come before each column and after the last.
void measureColumns(std::span<const ColumnValues> columns, std::uint64_t* shared, std::uint8_t* offsets);
/// May write to the eight bytes after the columns.
void writeColumns(std::span<const ColumnValues> columns, const std::uint8_t* offsets, std::byte* out);

template <class Record>
class PackedBlock {
    static_assert(std::endian::native == std::endian::little);

public:
    /// Of kRecordsInBlock records.
    [[gnu::noinline]] static const PackedBlock* pack(const Record* records, BlockMemory& memory) {
        prefetch(records, kRecordsInBlock * sizeof(Record) / kCacheLine + 1);
        std::array<ColumnValues, kColumns> columns;
        for (std::size_t index = 0; index < kRecordsInBlock; ++index) {
            const Numbers numbers = Columns<Record>::of(records[index]);
#pragma GCC unroll 16
            for (std::size_t column = 0; column < kColumns; ++column) {
                columns[column][index] = numbers[column];
            }
        }
        PackedBlock header;
        measureColumns(columns, header.shared_.data(), header.offsets_.data());
        std::byte* bytes = memory.allocate(sizeof header + header.offsets_.back() * kRecordsInBlock + kWord);
        writeColumns(columns, header.offsets_.data(), bytes + sizeof header);
        return new (bytes) PackedBlock(header);
    }

    /// Inlined, it reads only the columns that the caller uses.
    [[gnu::always_inline]] Record operator[](std::size_t index) const { return read(this + 1, index); }

    [[gnu::always_inline]] void forEachFrom(std::size_t first, std::size_t count, auto visit) const {
        // A copy, which the compiler knows that `visit` does not change.
        const PackedBlock header = *this;
        for (std::size_t index = first; index < first + count; ++index) {
            visit(header.read(this + 1, index));
        }
    }

private:
    using Numbers = decltype(Columns<Record>::of(Record()));

    static constexpr std::size_t kColumns = std::tuple_size_v<Numbers>;
    static constexpr std::size_t kWord = sizeof(std::uint64_t);
    static constexpr std::array<std::uint64_t, kWord + 1> kLowBytes{
        0, ~0ULL >> 56, ~0ULL >> 48, ~0ULL >> 40, ~0ULL >> 32, ~0ULL >> 24, ~0ULL >> 16, ~0ULL >> 8, ~0ULL};

    [[gnu::always_inline]] Record read(const void* values, std::size_t index) const {
        Numbers numbers;
#pragma GCC unroll 16
        for (std::size_t column = 0; column < kColumns; ++column) {
            const std::size_t width = offsets_[column + 1] - offsets_[column];
            std::uint64_t word = 0;
            std::memcpy(&word,
                        static_cast<const std::byte*>(values) + offsets_[column] * kRecordsInBlock + index * width,
                        kWord);
            numbers[column] = shared_[column] | (word & kLowBytes[width]);
        }
        return Columns<Record>::record(numbers);
    }

    Numbers shared_;
    std::array<std::uint8_t, kColumns + 1> offsets_;
};

} // namespace poolscope
