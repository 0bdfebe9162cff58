// A scenario's text as one variant sees it: what value holds at a path, and where that value is written.
#pragma once

#include "engine/scenario/document.h"
#include "engine/scenario/keys.h"

namespace poolscope {

class Locator;

/// Where a value comes from.
struct Origin {
    enum class Kind : std::uint8_t { Default, File, Param, Variant };

    /// Variant if the variant sets the value, or sets the param that gives it.
    Kind kind = Kind::Default;
    std::string param; ///< The param that gives the value, if one does.
    /// Where in the document it is written, or would be: {"variants", "large", "params.threads"}.
    Path written;
    Place place;
};

struct Setting {
    ElementPtr value; ///< With params replaced. Null if the key is left out.
    /// A scalar's text, a list or map in flow style, or the table's fallback if the key is left out.
    std::string text;
    Origin origin;
};

/// A place that refers to a named thing.
struct Use {
    Path path; ///< In the document: {"tasks", "page", "0", "pool"}, {"variants", "large", "pools.biz.core"}.
    Place place;
    bool inPath = false; ///< The name is part of a variant's path, and not a value.
};

/// Immutable and cheap to copy. The scenario need not be valid, so long as it is YAML and the variant's paths hold.
class ScenarioView {
public:
    /// Throws InputError. An empty variant means the file as written.
    explicit ScenarioView(Document document, std::string variant = {});

    const std::string& variant() const { return variant_; }
    /// The whole tree with the variant applied and params replaced.
    const ElementPtr& root() const { return root_; }

    /// The element at a path of root(), or null.
    ElementPtr find(const Path& path) const;
    Setting read(const Path& path) const;
    /// The keys of the map at `path`, in file order: names({"pools"}).
    std::vector<std::string> names(const Path& path) const;
    /// The name or list of names at `path`.
    std::vector<std::string> list(const Path& path) const;
    /// `wanted`, or that with a number after it, whichever a new thing in the map at `path` can be called.
    std::string freshName(const Path& path, const std::string& wanted) const;

    /// Every reference to a thing such as {"pools", "biz"} or {"graphs", "g", "nodes", "a"}, in the file and in all
    /// of its variants.
    std::vector<Use> uses(const Path& thing) const;
    /// Those of a param's uses that are `$name`. The first call finds them for every param, and the rest cost nothing.
    const std::vector<Use>& readersOf(const std::string& param) const;

private:
    struct Readers;

    Document document_;
    std::shared_ptr<const Locator> locator_;
    std::string variant_;
    ElementPtr root_;
    std::shared_ptr<Readers> readers_;
};

} // namespace poolscope
