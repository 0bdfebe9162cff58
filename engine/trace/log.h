// Where a trace keeps its many small records.
#pragma once

#include "engine/base/prefetch.h"

#include <algorithm>
#include <cstdlib>
#include <initializer_list>
#include <type_traits>
#include <utility>

namespace poolscope {

/// Moves the memory to a block of about twice the size, with room for another record, and updates `bytes`.
void* growLog(void* memory, std::size_t& bytes, std::size_t recordBytes);

/// A vector that grows with realloc. Recording costs mostly fresh memory, and so a large log is remapped, not copied.
template <class T>
class Log {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    using value_type = T;

    Log() = default;
    Log(std::initializer_list<T> records) { append(records); }
    Log(const Log& other) { append(other); }
    Log(Log&& other) noexcept { swap(other); }
    Log& operator=(Log other) noexcept {
        swap(other);
        return *this;
    }
    ~Log() { std::free(records_); }

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    T* begin() { return records_; }
    T* end() { return records_ + size_; }
    const T* begin() const { return records_; }
    const T* end() const { return records_ + size_; }
    T& operator[](std::size_t index) { return records_[checked(index)]; }
    const T& operator[](std::size_t index) const { return records_[checked(index)]; }
    const T& front() const { return (*this)[0]; }
    T& back() { return (*this)[size_ - 1]; }
    const T& back() const { return (*this)[size_ - 1]; }

    void push_back(T record) { // NOLINT(readability-identifier-naming): as the standard's containers.
        if ((size_ + 1) * sizeof(T) > bytes_) [[unlikely]] {
            records_ = static_cast<T*>(growLog(records_, bytes_, sizeof(T)));
        }
        // Many logs grow at once, more than the processor can follow by itself.
        prefetch(records_ + size_, 3, 2);
        records_[size_++] = record;
    }

    void clear() { size_ = 0; }

    /// Returns how many it erased.
    std::size_t eraseIf(auto isUnwanted) {
        const std::size_t kept = std::remove_if(begin(), end(), isUnwanted) - begin();
        return std::exchange(size_, kept) - kept;
    }

private:
    /// The sanitizer cannot see an index that is past the end but within the block.
    std::size_t checked(std::size_t index) const {
#ifdef _GLIBCXX_ASSERTIONS
        if (index >= size_) {
            std::abort();
        }
#endif
        return index;
    }

    void append(const auto& records) {
        for (const T& record : records) {
            push_back(record);
        }
    }

    void swap(Log& other) noexcept {
        std::swap(records_, other.records_);
        std::swap(size_, other.size_);
        std::swap(bytes_, other.bytes_);
    }

    T* records_ = nullptr;
    std::size_t size_ = 0;
    std::size_t bytes_ = 0;
};

} // namespace poolscope
