#include "engine/spring/settings.h"

#include "engine/base/wording.h"
#include "engine/scenario/document.h"
#include "engine/scenario/encoding.h"
#include "engine/scenario/spelling.h"

#include <simdjson.h>

#include <algorithm>

namespace poolscope::spring {
namespace {

/// Takes the next part off `a.b[0][c.d]`, and says whether it is an index.
std::pair<std::string_view, bool> takePart(std::string_view& key) {
    const std::size_t close = key.starts_with('[') ? key.find(']') : std::string_view::npos;
    const bool bracketed = close != std::string_view::npos;
    const std::size_t end = bracketed ? close + 1 : std::min(key.find_first_of(".[", key.starts_with('[')), key.size());
    const std::string_view part = bracketed ? key.substr(1, close - 1) : key.substr(0, end);
    key.remove_prefix(end + (end < key.size() && key[end] == '.' ? 1 : 0));
    return {part, bracketed && !part.empty() && part.find_first_not_of("0123456789") == std::string_view::npos};
}

class TreeBuilder {
public:
    explicit TreeBuilder(std::string file) : file_(std::move(file)) {}

    Documents fromYaml(std::string_view text) && {
        for (const Document& document : Document::parseAll(text)) {
            const Element& root = *document.root();
            if (!root.isMap() && !root.isNull()) {
                throw InputError(root.place, "these are not Spring settings, which are keys with values. This is " +
                                                 std::string(root.isList() ? "a list." : "plain text."));
            }
            add(root, newDocument(root.place), 0);
        }
        return std::move(documents_);
    }

    Documents fromProperties(std::string_view text) && {
        for (Property& property : parseProperties(text)) {
            Setting& root =
                documents_.empty() || property.startsDocument ? newDocument(property.place) : *documents_.back();
            int depth = 0;
            Setting& setting = descend(root, property.key, property.place, depth);
            setting.value = std::move(property.value);
            setting.place = property.place;
        }
        return std::move(documents_);
    }

private:
    Setting& newDocument(Place place) {
        countSetting(place);
        return *documents_.emplace_back(std::make_unique<Setting>());
    }

    void add(const Element& element, Setting& setting, int depth) {
        for (const Entry& entry : element.entries) {
            int below = depth;
            Setting& child = descend(setting, entry.key->text, entry.key->place, below);
            add(*entry.value, child, below);
        }
        for (std::size_t i = 0; i < element.items.size(); ++i) {
            int below = depth;
            Setting& item = descend(setting, "[" + std::to_string(i) + "]", element.items[i]->place, below);
            add(*element.items[i], item, below);
        }
        if (element.isScalar()) {
            setting.value = element.isNull() ? "" : element.text.substr(element.text.starts_with("~@") ? 1 : 0);
            setting.place = element.place;
        }
    }

    Setting& descend(Setting& from, std::string_view key, Place place, int& depth) {
        Setting* setting = &from;
        while (!key.empty()) {
            if (++depth > kDeepestNesting) {
                throw InputError(place, "this key has more than 100 parts, which is the limit.");
            }
            const auto [part, isIndex] = takePart(key);
            setting = &setting->child(part, isIndex);
            if (setting->place.line == 0) {
                countSetting(place);
                setting->place = place;
                setting->file = file_;
            }
        }
        return *setting;
    }

    void countSetting(Place place) {
        if (++count_ > kMaxSettings) {
            throw InputError(place,
                             "the file has more than " + formatCount(kMaxSettings) + " keys, which is the limit.");
        }
    }

    std::string file_;
    Documents documents_;
    std::size_t count_ = 0;
};

bool isProperties(std::string_view bytes, std::string_view fileName) {
    const std::string name = foldKeyword(fileName);
    if (name.ends_with(".properties") || name.ends_with(".yml") || name.ends_with(".yaml")) {
        return name.ends_with(".properties");
    }
    const std::vector<Property> first = parseProperties(bytes.substr(0, 64 << 10));
    return !first.empty() && !bytes.contains(first.front().key + ":") && bytes.contains('=') &&
           !first.front().key.starts_with("---");
}

/// Spring reads .properties as ISO 8859-1, so no byte is wrong there. Most are now saved as UTF-8 all the same.
std::string decodeProperties(std::string_view bytes) {
    if (bytes.size() > kLargestFile || bytes.contains('\0') || simdjson::validate_utf8(bytes)) {
        return decodeText(bytes);
    }
    std::string text;
    for (const unsigned char byte : bytes) {
        if (byte >= 0x80) {
            text += static_cast<char>(0xC0 | byte >> 6);
        }
        text += static_cast<char>(byte >= 0x80 ? byte & 0xBF : byte);
    }
    return text;
}

/// Maven fills in `@name@` before Spring sees the file, and until then it is not YAML. A tilde in front makes it so.
std::string withBuildVariablesMasked(std::string_view text) {
    std::string masked;
    char lastMark = 0;
    for (const char c : text) {
        if (c == '@' && (lastMark == ':' || lastMark == '-') && masked.ends_with(' ')) {
            masked += '~';
        }
        masked += c;
        lastMark = c == ' ' ? lastMark : c;
    }
    return masked;
}

} // namespace

std::string Setting::key() const {
    if (parent_ == nullptr) {
        return {};
    }
    const std::string above = parent_->key();
    const std::string part = name_.size() > 100 ? inQuotes(name_) : name_;
    return parent_->isList_ ? above + "[" + part + "]" : above.empty() ? part : above + "." + part;
}

const Setting* Setting::find(std::string_view key) const {
    const Setting* setting = this;
    while (setting != nullptr && !key.empty()) {
        const auto found = setting->byFoldedName_.find(foldKeyword(takePart(key).first));
        setting = found == setting->byFoldedName_.end() ? nullptr : found->second;
    }
    return setting;
}

Setting& Setting::child(std::string_view name, bool isIndex) {
    isList_ = isList_ || isIndex;
    Setting*& child = byFoldedName_[foldKeyword(name)];
    if (child == nullptr) {
        child = children_.emplace_back(std::make_unique<Setting>()).get();
        child->name_ = name;
        child->parent_ = this;
    }
    return *child;
}

void Setting::overlay(const Setting& other) {
    if (other.isList_ || (isList_ && other.value)) {
        children_.clear();
        byFoldedName_.clear();
        value.reset();
    }
    if (other.value || place.line == 0) {
        value = other.value;
        place = other.place;
        file = other.file;
    }
    for (const auto& theirs : other.children_) {
        child(theirs->name_, other.isList_).overlay(*theirs);
    }
}

InputError Setting::error(const std::string& message) const {
    return errorIn(file, place, message);
}

InputError errorIn(const std::string& file, Place place, const std::string& message) {
    const std::string line = place.line > 0 ? ", line " + std::to_string(place.line) : "";
    return file.empty() ? InputError(place, message) : InputError("in " + file + line + ": " + message);
}

Documents readDocuments(std::string_view bytes, std::string_view fileName, const std::string& fileInMessages) {
    try {
        return isProperties(bytes, fileName)
                   ? TreeBuilder(fileInMessages).fromProperties(decodeProperties(bytes))
                   : TreeBuilder(fileInMessages).fromYaml(withBuildVariablesMasked(decodeText(bytes)));
    } catch (const InputError& error) {
        throw errorIn(fileInMessages, error.place(), error.what());
    }
}

} // namespace poolscope::spring
