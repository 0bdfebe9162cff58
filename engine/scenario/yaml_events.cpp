#include "engine/scenario/yaml_events.h"

#include "engine/scenario/encoding.h"

#include <fmt/format.h>

namespace poolscope {

YamlEvents::YamlEvents(std::string_view text) : text_(text) {
    if (yaml_parser_initialize(&parser_) == 0) {
        throw std::bad_alloc();
    }
    yaml_parser_set_encoding(&parser_, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text.empty() ? "" : text.data()),
                                 text.size());
}

YamlEvents::~YamlEvents() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
}

const yaml_event_t& YamlEvents::next() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) == 0) {
        throw describeError();
    }
    return event_;
}

std::uint32_t YamlEvents::byteAt(const yaml_mark_t& mark) {
    for (; character_ < mark.index && byte_ < text_.size(); ++character_) {
        do {
            ++byte_;
        } while (byte_ < text_.size() && isContinuationByte(text_[byte_]));
    }
    for (; character_ > mark.index; --character_) {
        do {
            --byte_;
        } while (byte_ > 0 && isContinuationByte(text_[byte_]));
    }
    return byte_;
}

Place YamlEvents::placeAt(const yaml_mark_t& mark) {
    return {static_cast<int>(mark.line) + 1, static_cast<int>(mark.column) + 1};
}

InputError YamlEvents::describeError() {
    if (parser_.error == YAML_MEMORY_ERROR) {
        throw std::bad_alloc();
    }
    const std::string_view problem = parser_.problem != nullptr ? parser_.problem : "";
    const std::string_view context = parser_.context != nullptr ? parser_.context : "";
    if (parser_.error == YAML_READER_ERROR) {
        return {placeOfByte(text_, parser_.problem_offset),
                fmt::format("YAML does not allow the character U+{:04X} here ({}). Delete it.",
                            std::max(parser_.problem_value, 0), problem)};
    }
    const Place place = placeAt(parser_.problem_mark);
    const Place opened = placeAt(parser_.context_mark);
    if (text_.substr(byteAt(parser_.problem_mark)).starts_with('\t')) {
        return {place, "YAML cannot be indented with a tab. Use spaces."};
    }
    if (text_.substr(byteAt(parser_.problem_mark)).starts_with("```")) {
        return {place, "This is a Markdown code fence, and no part of the YAML. Delete the lines that start with ```."};
    }
    if (problem.contains("cannot start any token")) {
        return {place, "In YAML, text that starts with this character needs quotes around it."};
    }
    if (context.contains("scanning an alias") || context.contains("scanning an anchor")) {
        return {opened, "In YAML, text that starts with * or & needs quotes around it."};
    }
    if (context.contains("quoted scalar") && problem.contains("unexpected")) {
        return {opened, "This quote is never closed."};
    }
    if (context.contains("simple key")) {
        return {opened, "This line needs a colon and a space after its key."};
    }
    if (problem.contains("mapping values are not allowed")) {
        return {place, "A colon cannot stand here. Check the indentation, and that the line above has a colon and a "
                       "space after its key. Put text that holds \": \" in quotes."};
    }
    if (context.contains("parsing a flow")) {
        return {place, fmt::format("Expected a comma here, or the end of the bracket opened at line {}, column {}.",
                                   opened.line, opened.column)};
    }
    if (context.contains("block mapping") || context.contains("block collection")) {
        return {place, fmt::format("This does not fit the {} that begins at line {}. Check the indentation and quotes.",
                                   context.contains("mapping") ? "map" : "list", opened.line)};
    }
    return {place, fmt::format("This is not valid YAML: {}{}{}.", problem, context.empty() ? "" : " ", context)};
}

} // namespace poolscope
