// Lists of records that are packed, a block at a time, once they can no longer change. They give records by value.
#pragma once

#include "engine/trace/log.h"
#include "engine/trace/packed_block.h"

#include <iterator>
#include <vector>

namespace poolscope {

template <class List>
class IndexIterator {
public:
    using value_type = List::value_type;
    using difference_type = std::ptrdiff_t;
    using reference = value_type;
    using iterator_category = std::random_access_iterator_tag;

    struct Copy {
        value_type record;

        const value_type* operator->() const { return &record; }
    };

    using pointer = Copy;

    Copy operator->() const { return {**this}; }
    value_type operator*() const { return (*list)[index]; }
    value_type operator[](difference_type steps) const { return (*list)[index + steps]; }
    IndexIterator& operator+=(difference_type steps) { return *this = *this + steps; }
    IndexIterator& operator-=(difference_type steps) { return *this += -steps; }
    IndexIterator& operator++() { return *this += 1; }
    IndexIterator& operator--() { return *this -= 1; }
    IndexIterator operator++(int) { return std::exchange(*this, *this + 1); }
    IndexIterator operator--(int) { return std::exchange(*this, *this - 1); }
    IndexIterator operator+(difference_type steps) const { return {list, index + steps}; }
    IndexIterator operator-(difference_type steps) const { return {list, index - steps}; }
    friend IndexIterator operator+(difference_type steps, IndexIterator from) { return from + steps; }
    difference_type operator-(IndexIterator other) const { return index - other.index; }
    auto operator<=>(const IndexIterator&) const = default;

    const List* list = nullptr;
    difference_type index = 0;
};

/// Only the last record can change.
template <class Record>
class PackedLog {
public:
    using value_type = Record;

    std::size_t size() const { return blocks_.size() * kRecordsInBlock + latest_.size(); }
    bool empty() const { return latest_.empty(); }
    IndexIterator<PackedLog> begin() const { return {this, 0}; }
    IndexIterator<PackedLog> end() const { return begin() + size(); }
    const Record& back() const { return latest_.back(); }
    Record& back() { return latest_.back(); }

    [[gnu::always_inline]] Record operator[](std::size_t index) const {
        const std::size_t packed = blocks_.size() * kRecordsInBlock;
        return index < packed ? (*blocks_[index / kRecordsInBlock])[index % kRecordsInBlock] : latest_[index - packed];
    }

    /// Quicker than reading them one by one. `first` must be a multiple of their count.
    template <std::size_t Count>
    [[gnu::always_inline]] void forEachFrom(std::size_t first, auto visit) const {
        static_assert(kRecordsInBlock % Count == 0);
        if (first / kRecordsInBlock == blocks_.size()) {
            std::for_each_n(latest_.begin() + first % kRecordsInBlock, Count, visit);
        } else {
            blocks_[first / kRecordsInBlock]->forEachFrom(first % kRecordsInBlock, Count, visit);
        }
    }

    void add(const Record& record, BlockMemory& memory) {
        if (latest_.size() == kRecordsInBlock) [[unlikely]] {
            blocks_.push_back(PackedBlock<Record>::pack(latest_.begin(), memory));
            latest_.clear();
        }
        latest_.push_back(record);
    }

    /// Asks for the memory that the next change will touch.
    [[gnu::always_inline]] void prefetchBack() const { prefetch(latest_.end(), 1, -1); }

private:
    Log<Record> latest_;
    std::vector<const PackedBlock<Record>*> blocks_;
};

/// Each record can change until it is settled, in any order.
template <class Record>
class PackedTable {
public:
    using value_type = Record;

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    IndexIterator<PackedTable> begin() const { return {this, 0}; }
    IndexIterator<PackedTable> end() const { return begin() + size_; }

    [[gnu::always_inline]] Record operator[](std::size_t index) const {
        const Page& page = pages_[index / kRecordsInBlock];
        return page.packed != nullptr ? (*page.packed)[index % kRecordsInBlock] : page.open[index % kRecordsInBlock];
    }

    void add(const Record& record) {
        if (size_ % kRecordsInBlock == 0) [[unlikely]] {
            spare_.clear();
            spare_.reserve(kRecordsInBlock);
            pages_.push_back({.open = std::move(spare_)});
        }
        pages_.back().open.push_back(record);
        ++size_;
    }

    Record& unsettled(std::size_t index) { return pages_[index / kRecordsInBlock].open[index % kRecordsInBlock]; }

    /// At most once for each record.
    void settle(std::size_t index, BlockMemory& memory) {
        if (Page& page = pages_[index / kRecordsInBlock]; ++page.settled == kRecordsInBlock) [[unlikely]] {
            page.packed = PackedBlock<Record>::pack(page.open.data(), memory);
            spare_ = std::move(page.open);
        }
    }

private:
    struct Page {
        const PackedBlock<Record>* packed = nullptr;
        std::vector<Record> open;
        std::size_t settled = 0;
    };

    std::vector<Page> pages_;
    /// The memory of the page that was packed last, which is still in the cache.
    std::vector<Record> spare_;
    std::size_t size_ = 0;
};

} // namespace poolscope
