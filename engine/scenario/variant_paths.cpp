#include "engine/scenario/variant_paths.h"

#include "engine/scenario/keys.h"
#include "engine/scenario/spelling.h"
#include "engine/scenario/text_editor.h"

namespace poolscope {
namespace {

/// An alias is a copy that shares its anchor's children.
bool sameCollection(const ElementPtr& a, const ElementPtr& b) {
    if (!a || !b) {
        return false;
    }
    const bool sameItems = !a->items.empty() && !b->items.empty() && a->items.front() == b->items.front();
    const bool sameEntries = !a->entries.empty() && a->entries.size() == b->entries.size() &&
                             a->entries.front().key == b->entries.front().key;
    return a == b || sameItems || sameEntries;
}

bool leadsSomewhere(ElementPtr element, const Path& path) {
    for (auto part = path.begin(); element && part != path.end(); ++part) {
        const auto index = indexIn(*part);
        element = index && *index < std::ssize(element->items) ? element->items[*index] : element->findKeyword(*part);
    }
    return element != nullptr;
}

} // namespace

std::vector<VariantPaths::Tracked>& VariantPaths::tracked() {
    if (tracked_) {
        return *tracked_;
    }
    tracked_.emplace();
    const ElementPtr variants = root_->findKeyword("variants");
    for (const Entry& variant : variants ? variants->entries : std::vector<Entry>()) {
        const Locator locator(root_, variant.key->text, changesIn(variant.value, *root_));
        for (std::size_t count = 0; count < locator.changes().size(); ++count) {
            const Change& change = locator.changes()[count];
            Tracked each{locator.pathOf(change), change.path, change.path, {root_}};
            Path prefix;
            for (const std::string& part : change.path) {
                prefix.push_back(part);
                const Location child = locator.locate(prefix, Locator::Params::Keep, count);
                each.positions.push_back(indexIn(child.written.back()).value_or(indexIn(part).value_or(kNone)));
                each.along.push_back(prefix == change.path
                                         ? child.element
                                         : locator.locate(prefix, Locator::Params::Follow, count).element);
            }
            tracked_->push_back(std::move(each));
        }
    }
    return *tracked_;
}

void VariantPaths::shift(const ElementPtr& list, int first, int by) {
    for (Tracked& each : tracked()) {
        for (std::size_t depth = 0; depth < each.positions.size(); ++depth) {
            if (sameCollection(each.along[depth], list) && each.positions[depth] >= first) {
                each.path[depth] = std::to_string(indexIn(each.path[depth]).value_or(0) + by);
            }
        }
    }
}

void VariantPaths::itemsInserted(const ElementPtr& list, int index, int count) {
    shift(list, index, count);
}

void VariantPaths::itemsRemoved(const ElementPtr& list, int first, int count) {
    shift(list, first + count, -count);
    for (Tracked& each : tracked()) {
        for (std::size_t depth = 0; depth < each.positions.size(); ++depth) {
            const int offset = each.positions[depth] - first;
            each.dropped = each.dropped || (sameCollection(each.along[depth], list) && offset >= 0 && offset < count);
        }
    }
}

void VariantPaths::itemsMoved(const ElementPtr& source, int from, int count, const ElementPtr& target, int to,
                              const Path& newPath) {
    shift(target, to, count);
    shift(source, from + count, -count);
    for (Tracked& each : tracked()) {
        for (std::size_t depth = 0; depth < each.positions.size(); ++depth) {
            const int offset = each.positions[depth] - from;
            if (!sameCollection(each.along[depth], source) || offset < 0 || offset >= count) {
                continue;
            }
            const Path moved = parentOf(newPath) / (*indexIn(newPath.back()) + offset);
            if (sameCollection(source, target)) {
                each.path[depth] = moved.back();
            } else {
                each.path = moved / tailOf(each.original, depth + 1);
            }
        }
    }
}

void VariantPaths::keyChanged(const ElementPtr& map, std::string_view from, std::string_view to) {
    for (Tracked& each : tracked()) {
        for (std::size_t depth = 0; depth < each.path.size(); ++depth) {
            if (sameCollection(each.along[depth], map) && sameKeyword(each.path[depth], from)) {
                each.path[depth] = to;
                each.dropped = each.dropped || to.empty();
            }
        }
    }
}

void VariantPaths::keyRemoved(const ElementPtr& value, const Path& path) {
    // A variant may still set a keyword that the file leaves out, but a thing that is gone is gone everywhere.
    const bool named = slotAt(parentOf(path)).form == Slot::Form::Named;
    for (Tracked& each : tracked()) {
        const bool inside = startsWith(each.path, path) && (each.path.size() > path.size() || named);
        const bool reaches = inside && (each.along[path.size()] == value || !value->isMap());
        const bool ofRemovedVariant = path.front() == "variants" && startsWith(canonical(each.written), path);
        each.dropped = (each.dropped || reaches) && !ofRemovedVariant;
    }
}

void VariantPaths::valueReplaced(const ElementPtr& old, const ElementPtr& value) {
    if (!old || old->isScalar()) {
        return;
    }
    for (Tracked& each : tracked()) {
        for (std::size_t depth = 0; depth < each.path.size(); ++depth) {
            each.dropped =
                each.dropped || (each.along[depth] == old && !leadsSomewhere(value, tailOf(each.path, depth)));
        }
    }
}

void VariantPaths::writeTo(TextEditor& text) const {
    if (!tracked_) {
        return;
    }
    // Last first: a variant that is an alias of an earlier one must be copied before that one changes.
    std::vector<std::pair<Path, std::string>> renames;
    for (std::size_t index = tracked_->size(); index-- > 0;) {
        const Tracked& each = (*tracked_)[index];
        if (each.dropped) {
            text.remove(each.written);
        } else if (each.path != each.original) {
            renames.emplace_back(each.written, formatPath(each.path));
        }
    }
    text.renameKeys(renames);
}

} // namespace poolscope
