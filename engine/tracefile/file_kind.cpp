#include "engine/tracefile/file_kind.h"

#include "engine/tracefile/byte_source.h"
#include "engine/tracefile/json_syntax.h"

#include <algorithm>
#include <array>

namespace poolscope::tracefile {
namespace {

using namespace std::string_view_literals;

struct Signature {
    std::string_view start;
    std::string_view description;
};

constexpr std::array kSignatures{
    Signature{"FLR\0"sv, "a Java Flight Recorder file. Convert it to Trace Event Format (Chrome JSON) first."},
    Signature{"go 1.", "a Go execution trace. Convert it to Trace Event Format (Chrome JSON) first."},
    Signature{"PERFILE2", "a recording of Linux perf."},
    Signature{"# ninja log", "Ninja's build log. Convert it to Trace Event Format (Chrome JSON) first."},
    Signature{"# tracer:", "the text of ftrace or systrace."},
    Signature{"JAVA PROFILE", "a Java heap dump."},
    Signature{"PK\3\4", "a ZIP archive or a jar. Unpack it first."},
    Signature{"\x28\xB5\x2F\xFD", "a file packed with Zstandard. Unpack it first: only gzip is read."},
    Signature{"\xFD\x37zXZ", "a file packed with xz. Unpack it first: only gzip is read."},
    Signature{"BZh", "a file packed with bzip2. Unpack it first: only gzip is read."},
    Signature{"\x1F\x8B", "a gzipped file. Unpack it first."},
    Signature{"\x89PNG", "a picture."},
    Signature{"\xFF\xD8\xFF", "a picture."},
    Signature{"%PDF", "a PDF document."},
    Signature{"\177ELF", "a program."},
};

std::string_view fromFirstToken(std::string_view head) {
    head.remove_prefix(head.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    return head.substr(std::min(head.find_first_not_of(kJsonSpace), head.size()));
}

} // namespace

std::string readHead(const std::filesystem::path& path) {
    std::string head(64 << 10, '\0');
    head.resize(fileSource(path)(head));
    return head;
}

bool looksLikeTrace(std::string_view head) {
    const std::string_view text = fromFirstToken(head);
    const auto has = [&](std::string_view key) { return text.contains(key); };
    if (text.starts_with('[')) {
        const std::string_view first = fromFirstToken(text.substr(1));
        return first.empty() || first.starts_with('{') || first.starts_with(']');
    }
    if (!text.starts_with('{')) {
        return false;
    }
    // Events may come after a long preamble. A scenario has tasks, and they would have come by now.
    const bool quotesKeys = fromFirstToken(text.substr(1)).starts_with('"');
    return has("\"traceEvents\"") || has("\"poolscope\":") || has("\"ph\":") ||
           (quotesKeys && head.size() >= (64 << 10) && !has("\"tasks\"") && !has("\"load\"") && !has("\"pools\""));
}

std::string_view describeForeign(std::string_view head) {
    for (const Signature& signature : kSignatures) {
        if (head.starts_with(signature.start)) {
            return signature.description;
        }
    }
    if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF")) {
        return {};
    }
    const auto isControl = [](char c) { return c >= 0 && c < '\t'; };
    if (std::ranges::any_of(head.substr(0, 512), isControl)) {
        return head.starts_with('\n') ? "a Perfetto trace in protobuf. Convert it first: traceconv json FILE out.json."
                                      : "binary data.";
    }
    return fromFirstToken(head).starts_with('<') ? "XML or HTML." : "";
}

} // namespace poolscope::tracefile
