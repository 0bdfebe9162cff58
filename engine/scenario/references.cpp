#include "engine/scenario/references.h"

#include "engine/scenario/locator.h"
#include "engine/scenario/params.h"
#include "engine/scenario/text_editor.h"

#include <algorithm>
#include <map>
#include <set>

namespace poolscope {
namespace {

/// No param can have this name.
const std::string kEveryParam = "$";

bool isWanted(std::optional<std::string_view> param, std::string_view wanted) {
    return param && (wanted == kEveryParam || param == wanted);
}

bool usesParam(const Element& element, std::string_view name) {
    return isWanted(paramNamedBy(element), name) ||
           std::ranges::any_of(element.items, [&](const ElementPtr& item) { return usesParam(*item, name); }) ||
           std::ranges::any_of(element.entries, [&](const Entry& entry) { return usesParam(*entry.value, name); });
}

class ReferenceFinder {
public:
    ReferenceFinder(ElementPtr root, const Path& thing, std::string newName)
        : root_(std::move(root)), thing_(canonical(thing)), newName_(std::move(newName)) {
        const Slot holder = slotAt(parentOf(thing_));
        if (holder.form != Slot::Form::Named) {
            throw InputError(formatPath(thing) + " has no name.");
        }
        kind_ = holder.key->thing;
    }

    std::vector<Reference> find() {
        const std::vector<Source> sources = collectSources();
        for (const Source& source : sources) {
            if (source.key && startsWith(source.logical, thing_)) {
                Path renamed = parsePath(source.key->text);
                renamed[thing_.size() - 1] = newName_;
                add(Reference::Kind::InPath, *source.key, source, formatPath(renamed));
            }
            visit(source, slotAt(source.logical));
        }
        for (const auto& [owner, found] : futures_) {
            if (futureOwners_.contains(owner)) {
                found_.push_back(found);
            }
        }
        return withoutRepeats();
    }

private:
    /// An element, the scenario's path that it gives the value of, and where it is written.
    struct Source {
        ElementPtr element;
        Path logical;
        Path written;
        bool copied = false; ///< Reached through an alias or `<<`.
        ElementPtr key;      ///< For a variant's change.
        bool namedByAs = false;
    };
    struct Found {
        Reference reference;
        std::uint32_t offset;
        bool copied;
    };

    std::vector<Source> collectSources() {
        std::vector<Source> sources{{root_}};
        const Locator file(root_, {}, {});
        if (const Location params = file.locate({"params"}, Locator::Params::Keep); params.element) {
            for (const Entry& entry : params.element->entries) {
                definitions_.emplace(
                    entry.key->text,
                    Source{entry.value, {"params", entry.key->text}, params.written / entry.key->text});
            }
        }
        const ElementPtr variants = root_->findKeyword("variants");
        for (const Entry& variant : variants ? variants->entries : std::vector<Entry>()) {
            const Locator locator(root_, variant.key->text, changesIn(variant.value, *root_));
            for (const Change& change : locator.changes()) {
                const bool copied = variant.value->alias || !variant.value->span.contains(change.key->span);
                sources.push_back({change.value, change.path, locator.pathOf(change), copied, change.key});
                if (change.path.size() > 1 && change.path[0] == "params") {
                    definitions_.emplace(change.path[1], sources.back());
                }
            }
        }
        return sources;
    }

    void visit(const Source& source, const Slot& slot) {
        const Element& element = *source.element;
        if (element.isScalar()) {
            visitScalar(source, slot);
            return;
        }
        const bool copied = source.copied || element.alias;
        for (int index = 0; index < std::ssize(element.items); ++index) {
            visit({element.items[index], source.logical / index, source.written / index, copied, nullptr,
                   source.namedByAs},
                  slot.child(std::to_string(index)));
        }
        const bool hasAs = slot.section == Section::Step && element.findKeyword("as");
        // The window asks after each edit, and a look costs far less than making the paths.
        const bool needsALook = kind_ == Thing::Param && !source.logical.empty() && source.logical[0] != "params";
        for (const Entry& entry : element.entries) {
            if (needsALook && !usesParam(*entry.value, thing_.back())) {
                continue;
            }
            const Slot inner = slot.child(entry.key->text);
            const std::string_view part =
                slot.holdsKeywords() && inner.key != nullptr ? inner.key->name : entry.key->text;
            const Source child{
                entry.value, source.logical / part, source.written / entry.key->text, copied || entry.merged, nullptr,
                hasAs};
            if (child.logical == thing_) {
                add(Reference::Kind::Definition, *entry.key, child, newName_);
            }
            // Variants are sources of their own.
            if (child.logical.size() != 2 || child.logical[0] != "variants" || paramNamedBy(*entry.value)) {
                visit(child, inner);
            }
        }
    }

    void visitScalar(const Source& source, const Slot& slot) {
        const Key* key = slot.key;
        const std::string& text = source.element->text;
        if (key != nullptr && key->type == ValueType::Text) {
            return;
        }
        if (const auto param = paramNamedBy(*source.element)) {
            visitParam(std::string(*param), source, slot);
            return;
        }
        if (key == nullptr || slot.form != Slot::Form::Value || (source.key && source.element->isNull())) {
            return;
        }
        if (key->section == Section::Fault && key->thing == Thing::Task && thing_[0] == "graphs") {
            visitNodeOfFault(source);
        }
        if (text != thing_.back()) {
            return;
        }
        if (key->thing == Thing::Future) {
            futures_.emplace_back(ownerOf(source), foundAt(Reference::Kind::Value, *source.element, source, newName_));
        } else if (key->thing == kind_ && (kind_ != Thing::Node || startsWith(source.logical, parentOf(thing_)))) {
            add(Reference::Kind::Value, *source.element, source, newName_);
            if ((key->name == "submit" || key->name == "batch") && !source.namedByAs) {
                futureOwners_.insert(ownerOf(source));
            }
        }
    }

    /// A param's values are read as what the place that uses it expects.
    void visitParam(const std::string& param, const Source& use, const Slot& slot) {
        if (kind_ == Thing::Param) {
            if (isWanted(param, thing_.back())) {
                add(Reference::Kind::Value, *use.element, use, "$" + (thing_.back() == kEveryParam ? param : newName_));
            }
            return;
        }
        if (slot.form == Slot::Form::Free || !following_.insert(param).second) {
            return;
        }
        const auto [first, last] = definitions_.equal_range(param);
        for (auto each = first; each != last; ++each) {
            Source value = each->second;
            value.logical = canonical(use.logical / tailOf(value.logical, 2));
            value.namedByAs = use.namedByAs;
            visit(value, slotAt(value.logical));
        }
        following_.erase(param);
    }

    /// A fault may name its task GRAPH/NODE.
    void visitNodeOfFault(const Source& source) {
        const std::string& text = source.element->text;
        if (!text.starts_with(thing_[1] + "/") || elementAt(root_, {"tasks", text})) {
            return;
        }
        const std::string node = text.substr(thing_[1].size() + 1);
        if (kind_ == Thing::Graph || node == thing_.back()) {
            add(Reference::Kind::Value, *source.element, source,
                kind_ == Thing::Graph ? newName_ + "/" + node : thing_[1] + "/" + newName_);
        }
    }

    /// The task or node whose steps these are, since each has its own futures.
    static Path ownerOf(const Source& source) {
        Path owner = source.logical;
        owner.resize(owner[0] == "graphs" ? 4 : 2);
        return owner;
    }

    static Found foundAt(Reference::Kind kind, const Element& name, const Source& source, std::string renamed) {
        return {{kind, source.written, name.place, std::move(renamed)}, name.span.begin, source.copied};
    }

    void add(Reference::Kind kind, const Element& name, const Source& source, std::string renamed) {
        found_.push_back(foundAt(kind, name, source, std::move(renamed)));
    }

    std::vector<Reference> withoutRepeats() {
        std::ranges::sort(found_, {}, [](const Found& found) { return std::pair(found.offset, found.copied); });
        std::set<std::uint32_t> original;
        std::set<std::pair<Path, Reference::Kind>> listed;
        std::vector<Reference> references;
        for (const Found& found : found_) {
            if (!original.contains(found.offset) && listed.emplace(found.reference.path, found.reference.kind).second) {
                references.push_back(found.reference);
            }
            if (!found.copied) {
                original.insert(found.offset);
            }
        }
        return references;
    }

    ElementPtr root_;
    Path thing_;
    Thing kind_ = Thing::None;
    std::string newName_;
    std::multimap<std::string, Source> definitions_; ///< Of each param.
    std::set<std::string> following_;
    std::vector<Found> found_;
    /// A future is named after its task or batcher, so these count in the tasks that make such a future.
    std::vector<std::pair<Path, Found>> futures_;
    std::set<Path> futureOwners_;
};

} // namespace

std::vector<Reference> findReferences(const ElementPtr& root, const Path& thing, const std::string& newName) {
    return ReferenceFinder(root, thing, newName).find();
}

ParamReaders findParamReaders(const ElementPtr& root) {
    ParamReaders readers;
    for (Reference& reference : findReferences(root, {"params", kEveryParam})) {
        readers[reference.renamed.substr(1)].push_back({std::move(reference.path), reference.place});
    }
    return readers;
}

} // namespace poolscope
