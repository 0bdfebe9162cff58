#pragma once

#include "engine/formats/json_writer.h"
#include "engine/tracefile/run_writer.h"

#include <fmt/compile.h>

namespace poolscope::tracefile {

inline std::string jsonString(std::string_view text) {
    std::string json;
    appendJsonString(json, text);
    return json;
}

/// Gathers small pieces of JSON into the large ones that a sink likes.
class Output {
public:
    explicit Output(const ByteSink& sink) : sink_(sink) {}

    Output& operator<<(std::string_view text) {
        // Unlike `append`, this is inlined, and most pieces are a few bytes of known length.
        buffer_.resize(buffer_.size() + text.size());
        std::copy(text.begin(), text.end(), buffer_.end() - text.size());
        return *this;
    }

    Output& operator<<(std::integral auto number) {
        const fmt::format_int digits(number);
        return *this << std::string_view(digits.data(), digits.size());
    }

    /// In the fewest digits that read back as the same number.
    Output& operator<<(double number) {
        fmt::format_to(fmt::appender(buffer_), FMT_COMPILE("{}"), std::isfinite(number) ? number : 0);
        return *this;
    }

    /// Call it after each record.
    void flushIfFull() {
        if (buffer_.size() > 100'000) {
            flush();
        }
    }

    void flush() {
        sink_({buffer_.data(), buffer_.size()});
        buffer_.clear();
    }

private:
    const ByteSink& sink_;
    fmt::memory_buffer buffer_;
};

/// The elements of `traceEvents`.
void writeEvents(const Recording& recording, Output& out);

} // namespace poolscope::tracefile
