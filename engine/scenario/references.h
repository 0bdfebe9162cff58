// Every place in a document where a named thing's name is written.
#pragma once

#include "engine/scenario/scenario_view.h"

#include <map>

namespace poolscope {

struct Reference {
    enum class Kind : std::uint8_t { Definition, Value, InPath };

    Kind kind = Kind::Value;
    Path path; ///< In the document. For a Definition and for InPath, the name is in the key.
    Place place;
    std::string renamed; ///< The whole key or value, once the thing has its new name.
};

/// Looks through the file, its params and all of its variants. What aliases only repeat is listed once.
std::vector<Reference> findReferences(const ElementPtr& root, const Path& thing, const std::string& newName = {});

/// For each param, the places where `$name` stands, found in one pass.
using ParamReaders = std::map<std::string, std::vector<Use>>;
ParamReaders findParamReaders(const ElementPtr& root);

} // namespace poolscope
