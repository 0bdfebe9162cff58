// Keeps the variants' paths pointing at the same things while the file is rearranged.
#pragma once

#include "engine/scenario/locator.h"

namespace poolscope {

class TextEditor;

/// Make one before the edit, tell it what will happen, make the edit, and call writeTo(). Lists and maps are told
/// by identity, so a path counts wherever it reaches them from: the file, a param, an alias or an earlier change.
class VariantPaths {
public:
    explicit VariantPaths(ElementPtr root) : root_(std::move(root)) {}

    void itemsInserted(const ElementPtr& list, int index, int count);
    void itemsRemoved(const ElementPtr& list, int first, int count);
    /// `newPath` is that of the first.
    void itemsMoved(const ElementPtr& source, int from, int count, const ElementPtr& target, int to,
                    const Path& newPath);
    /// To an empty key, the paths through it are dropped.
    void keyChanged(const ElementPtr& map, std::string_view from, std::string_view to);
    void keyRemoved(const ElementPtr& value, const Path& path);
    /// Paths into `old` stay only if they lead somewhere in `value` too.
    void valueReplaced(const ElementPtr& old, const ElementPtr& value);

    void writeTo(TextEditor& text) const;

private:
    struct Tracked {
        Path written;  ///< Of the change, in the document.
        Path original; ///< Canonical.
        Path path;
        /// For each part of the path, the list or map that it looks into, and then what it replaces.
        std::vector<ElementPtr> along;
        /// For each part that is an index, the item's number in the text. Earlier removals by the variant shift it.
        std::vector<int> positions;
        bool dropped = false;
    };

    std::vector<Tracked>& tracked();
    void shift(const ElementPtr& list, int first, int by);

    ElementPtr root_;
    std::optional<std::vector<Tracked>> tracked_;
};

} // namespace poolscope
