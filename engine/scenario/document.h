// YAML as an ordered tree that remembers where each part was written. Scalars stay text until a key reads them.
#pragma once

#include "engine/base/input_error.h"

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace poolscope {

constexpr std::size_t kLargestFile = std::size_t{8} << 20;
constexpr int kDeepestNesting = 100;

/// Bytes of a text, from `begin` up to `end`.
struct ByteSpan {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    bool contains(ByteSpan other) const { return begin <= other.begin && other.end <= end; }
};

struct Element;
/// Trees are immutable and share their parts, so an alias or an overlay copies only what it changes.
using ElementPtr = std::shared_ptr<const Element>;

struct Entry {
    ElementPtr key; ///< Always a scalar.
    ElementPtr value;
    bool merged = false; ///< Brought in by `<<`, and so written elsewhere.
};

struct Element {
    enum class Kind : std::uint8_t { Scalar, List, Map };
    /// Plain, Quoted and Block (`|`, `>`) for scalars. Flow, Block and Pair (`io: 1ms` inside brackets) for the rest.
    enum class Style : std::uint8_t { Plain, Quoted, Block, Flow, Pair };

    Kind kind = Kind::Scalar;
    Style style = Style::Plain;
    /// An alias has the content of its anchor, and the place and span of the `*name`.
    bool alias = false;
    Place place;
    ByteSpan span;           ///< Without an anchor or tag in front, or comments and blank lines behind.
    std::uint32_t start = 0; ///< Where the anchor or tag begins, or else `span.begin`.
    std::string text;
    std::vector<ElementPtr> items;
    std::vector<Entry> entries;         ///< In file order. No key comes twice.
    std::shared_ptr<const Entry> merge; ///< A map's `<<` as it is written, if it has one.
    /// For a large map, the indices of `entries` in the order of their keys. Call sortKeys() after changing those.
    std::shared_ptr<const std::vector<std::uint32_t>> keyOrder;

    bool isScalar() const { return kind == Kind::Scalar; }
    bool isList() const { return kind == Kind::List; }
    bool isMap() const { return kind == Kind::Map; }
    /// Nothing was written here.
    bool isBlank() const { return isScalar() && style == Style::Plain && text.empty(); }
    /// Nothing, `~` or `null`, without quotes.
    bool isNull() const;
    void sortKeys();
    /// The entry of exactly this key, or null.
    const Entry* findEntry(std::string_view key) const;
    /// Its value, or null.
    ElementPtr find(std::string_view key) const;
    /// The same for a keyword, however it is spelled: `keepAlive` for `keep-alive`.
    ElementPtr findKeyword(std::string_view keyword) const;
};

/// One `*name`, and the element that it copies.
struct AliasUse {
    ByteSpan span;
    ElementPtr anchor;
};

class Document {
public:
    /// Reads UTF-8 text that holds at most one document. Throws InputError.
    static Document parse(std::string_view text);
    /// Reads documents separated by `---`. Places and spans count from the start of the whole text.
    static std::vector<Document> parseAll(std::string_view text);

    /// Never null: an empty document is a blank scalar.
    const ElementPtr& root() const { return root_; }
    const std::vector<AliasUse>& aliases() const { return aliases_; }

private:
    friend class DocumentBuilder;
    ElementPtr root_;
    std::vector<AliasUse> aliases_;
};

} // namespace poolscope
