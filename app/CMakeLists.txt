add_executable(poolscope)
poolscope_sources(poolscope ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(poolscope PRIVATE ui)
# So that the package runs on a system whose own C++ library is older than the compiler's.
target_link_options(poolscope PRIVATE -static-libstdc++)
