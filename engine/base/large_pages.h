#pragma once

#include <cstddef>
#include <memory_resource>

namespace poolscope {

constexpr std::size_t kLargePage = 2 << 20;

/// The heap, with large pages for large blocks. Records that are read in no order are then found several times sooner.
std::pmr::memory_resource* largePages();

} // namespace poolscope
