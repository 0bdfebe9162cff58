// Edits YAML text in place, in the style that it is written in. It knows nothing of scenarios: keys match exactly.
#pragma once

#include "engine/scenario/document.h"
#include "engine/scenario/path.h"
#include "engine/scenario/text_layout.h"

#include <map>
#include <set>

namespace poolscope {

/// Edits that do not touch each other are collected, and the text is parsed once for all of them. A path through an
/// alias or a `<<` first gets a local copy. An alias whose anchor would be lost gets one too.
class TextEditor {
public:
    explicit TextEditor(const std::string& text) : TextEditor(text, Document::parse(text)) {}
    /// `document` is that of `text`.
    TextEditor(std::string text, Document document) : text_(std::move(text)), document_(std::move(document)) {}

    /// With the edits so far. It costs no parse.
    std::string text() const;
    const Document& document();
    const ElementPtr& root() { return document().root(); }

    /// Replaces a value, or adds it and the maps that lead to it. A new key goes before `before`, or else last.
    void set(const Path& path, const Element& value, std::string_view before = {});
    void remove(const Path& path);
    /// Removes `count` items of a list, from `item` on.
    void removeItems(const Path& item, int count);
    void insert(const Path& list, int index, const std::vector<ElementPtr>& values);
    /// Moves `count` items, from `item` on, with their comments. `index` counts the list as it is now.
    void move(const Path& item, const Path& list, int index, int count = 1);
    /// All at once, so two keys can swap.
    void renameKeys(const std::vector<std::pair<Path, std::string>>& renames);
    /// Makes sure that what is at `path` is written there, and not at an anchor.
    void makeLocal(const Path& path);

private:
    struct Splice {
        ByteSpan span;
        std::string text;
    };
    using Splices = std::vector<Splice>;

    /// The elements along a path, as far as it exists.
    struct Trail {
        std::vector<const Element*> elements; ///< From the root.
        std::vector<const Entry*> entries;    ///< What holds each, or null in a list and for the root.

        const Element& last() const { return *elements.back(); }
        const Element* parent() const { return elements.size() < 2 ? nullptr : elements[elements.size() - 2]; }
        std::size_t depth() const { return elements.size() - 1; }
    };

    TextLayout layout() const { return TextLayout(text_); }
    Trail follow(const Path& path) const;
    Trail followWhole(const Path& path) const;
    void flush();
    void flushIfTouched(const Path& path);
    /// Queues splices. False, after a flush, if they met queued ones: the caller then starts over.
    bool queue(const Splices& splices, const Path& touched, const Element* appendsTo = nullptr);
    void apply(const Splices& splices);

    bool copyFirstShared(const Path& path);
    /// The items as a list of their own, which spans them and their comments.
    Element itemsWithComments(const Path& item, int count) const;
    void takeOut(const Path& item, int count, bool keepComments);
    void spellOutMerge(const Path& map);
    /// Writes out the aliases whose anchors lie in `span`, and with `inside` those that lie there themselves.
    bool releaseAliases(ByteSpan span, bool inside = false);

    const std::vector<WrittenChild>& childrenOf(const Element& collection) const;
    Splices replacement(const Trail& trail, const Element& value) const;
    Splices addition(const Trail& map, const std::string& key, const Element& value, std::string_view before) const;
    Splices insertion(const Element& list, std::size_t index, const std::vector<std::string>& items) const;
    Splices removal(const Element& parent, const Element& value) const;

    std::string text_;
    Document document_;
    /// Worked out once for all the edits that share a parse.
    mutable std::map<const Element*, std::vector<WrittenChild>> children_;

    struct Queued {
        Splice splice;
        const Element* appendsTo;
    };
    std::multimap<std::uint32_t, Queued> queued_;
    std::set<Path> touched_;
    std::map<const Element*, std::size_t> removals_;
};

/// `value` inside a map for each of `keys`, the first outermost.
ElementPtr nestedIn(const Path& keys, ElementPtr value);

/// Where `path` leads once `count` items from `item` on have been removed from their list, or have been put there.
Path afterRemoval(Path path, const Path& item, int count = 1);
Path afterInsertion(Path path, const Path& item, int count = 1);

} // namespace poolscope
