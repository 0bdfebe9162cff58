#include "engine/tracefile/byte_source.h"

#include "engine/base/input_error.h"
#include "engine/tracefile/limits.h"

#include <zlib.h>

#include <cstring>
#include <memory>

namespace poolscope::tracefile {
namespace {

InputError unreadable() {
    return InputError(std::string("cannot read the file: ") + std::strerror(errno) + ".");
}

/// Traces shrink some twenty times. What has shrunk far more, and is on course to pass the limit, need not get there.
bool isBomb(double unpacked, double packed, double packedInAll) {
    return unpacked > kMaxValueBytes && unpacked > 100 * packed && unpacked / packed * packedInAll > kMaxTraceBytes;
}

} // namespace

ByteSource fileSource(const std::filesystem::path& path, Progress progress) {
    gzFile opened = gzopen(path.string().c_str(), "rb");
    if (opened == nullptr) {
        throw unreadable();
    }
    const std::shared_ptr<gzFile_s> file(opened, gzclose);
    gzbuffer(opened, 32 << 10);
    std::error_code hasNoSize;
    const std::uintmax_t bytes = std::filesystem::file_size(path, hasNoSize);
    const double size = hasNoSize ? 0 : static_cast<double>(bytes);
    if (size > kMaxTraceBytes) {
        throw InputError(pastLimit("the file is larger than", "4 GB"));
    }
    return [file, size, progress = std::move(progress)](std::span<char> buffer) -> std::size_t {
        const int count = gzread(file.get(), buffer.data(), buffer.size());
        if (count < 0) {
            int code = Z_OK;
            gzerror(file.get(), &code);
            throw code == Z_ERRNO ? unreadable() : InputError("the file is gzipped, and its packed data is damaged.");
        }
        const auto packed = static_cast<double>(gzoffset(file.get()));
        if (size > 0 && isBomb(static_cast<double>(gztell(file.get())), packed, size)) {
            throw InputError(pastLimit("unpacked, the trace would be larger than", "4 GB"));
        }
        if (progress && size > 0) {
            progress(packed / size);
        }
        return count;
    };
}

ByteSource memorySource(std::string_view text) {
    return [text](std::span<char> buffer) mutable {
        const std::size_t count = text.copy(buffer.data(), buffer.size());
        text.remove_prefix(count);
        return count;
    };
}

} // namespace poolscope::tracefile
