#include "engine/formats/scenario_schema.h"

#include "engine/formats/json_writer.h"
#include "engine/scenario/keys.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

namespace poolscope {
namespace {

/// What does not come from the table. Numbers may be quoted, and any value may be a param.
const std::map<std::string_view, std::string_view> kValueSchemas{
    {"param", R"({"type": "string", "pattern": "^\\$"})"},
    {"text", R"({"type": ["string", "number", "boolean", "null"]})"},
    {"count", R"({"type": ["integer", "string"], "minimum": 0, "pattern": "^[0-9]+$"})"},
    {"number", R"({"type": ["number", "string"], "minimum": 0, "pattern": "^[0-9.]+$"})"},
    {"flag", R"({"enum": [true, false, "true", "false"]})"},
    {"duration", R"({"type": ["integer", "string"], "minimum": 0, "maximum": 0, )"
                 R"("pattern": "^(0|none|[0-9.]+ *([nNuUµmM]?[sS]|[mM][iI][nN]|[hH]))$", "examples": ["100ms"]})"},
    {"rate", R"({"type": "string", "pattern": "^[0-9.]+ */ *([sS]|[mM][iI][nN]|[hH])$", "examples": ["80/s"]})"},
    {"probability",
     R"({"type": ["number", "string"], "minimum": 0, "maximum": 1, "pattern": "^[0-9.]+ *%?$", "examples": ["1%"]})"},
    {"point", R"({"type": "array", "minItems": 2, "maxItems": 2})"}};

std::string schemaNamed(std::string_view name) {
    return fmt::format(R"({{"$ref": "#/definitions/{}"}})", name);
}

std::string orParam(const std::string& schemas) {
    return fmt::format(R"({{"anyOf": [{}, {}]}})", schemas, schemaNamed("param"));
}

std::string listSchema(const std::string& item) {
    return fmt::format(R"({{"type": ["array", "null"], "items": {}}})", orParam(item));
}

std::string thingSchema(Thing thing) {
    switch (thing) {
    case Thing::Param: return "{}";
    case Thing::Variant: return R"({"type": ["object", "null"]})";
    case Thing::Task: return schemaNamed("steps");
    case Thing::Resource: return schemaNamed("count");
    default: return schemaNamed(sectionOf(thing));
    }
}

/// The schemas of which a key's value fits one, with commas between them.
std::string alternativesFor(const Key& key) {
    std::string words = fmt::format(R"({{"enum": ["{}"]}})", fmt::join(key.choices, R"(", ")"));
    std::string drawn = schemaNamed("duration") + ", " + schemaNamed("distribution");
    switch (key.type) {
    case ValueType::Text:
    case ValueType::Name:
    case ValueType::NewName: return schemaNamed("text");
    case ValueType::Names: return schemaNamed("text") + ", " + listSchema(schemaNamed("text"));
    case ValueType::Count:
    case ValueType::Seed: return schemaNamed("count");
    case ValueType::Capacity:
    case ValueType::Threads: return schemaNamed("count") + ", " + words;
    case ValueType::Number: return schemaNamed("number");
    case ValueType::Duration: return schemaNamed("duration");
    case ValueType::Durations: return listSchema(schemaNamed("duration"));
    case ValueType::Distribution: return drawn;
    case ValueType::Distributions: return drawn + ", " + listSchema(drawn);
    case ValueType::Rate: return schemaNamed("rate");
    case ValueType::Probability: return schemaNamed("probability");
    case ValueType::Flag: return schemaNamed("flag");
    case ValueType::Choice: return words;
    case ValueType::Point: return schemaNamed("point");
    case ValueType::StepList: return schemaNamed("steps");
    case ValueType::Branches: return listSchema(schemaNamed("branch"));
    case ValueType::Things: break;
    }
    return fmt::format(R"({{"type": ["object", "null"], "additionalProperties": {}}})",
                       orParam(thingSchema(key.thing)));
}

/// `keep_alive` and `keepAlive` are let through, and `keep-alive` is offered.
std::string otherSpellings(const std::vector<const Key*>& keys) {
    std::string pattern = "^(<<";
    for (const Key* key : keys) {
        if (const std::size_t dash = key->name.find('-'); dash != std::string_view::npos) {
            const char letter = key->name[dash + 1];
            pattern += fmt::format("|{}(_{}|{}){}", key->name.substr(0, dash), letter,
                                   static_cast<char>(std::toupper(letter)), key->name.substr(dash + 2));
        }
    }
    return pattern + ")$";
}

void writeKeySchemas(JsonWriter& json, const std::vector<const Key*>& keys) {
    std::vector<std::string_view> required;
    json.key("type").literal(R"(["object", "null"])");
    json.key("properties").object([&] {
        for (const Key* key : keys) {
            json.key(key->name).object([&] {
                json.field("description", key->fallback.empty()
                                              ? std::string(key->help)
                                              : fmt::format("{} Default: {}.", key->help, key->fallback));
                json.key("anyOf").literal(fmt::format("[{}, {}]", alternativesFor(*key), schemaNamed("param")));
            });
            if (key->required && !key->name.contains('-')) {
                required.push_back(key->name);
            }
        }
    });
    if (!required.empty()) {
        json.key("required").literal(fmt::format(R"(["{}"])", fmt::join(required, R"(", ")")));
    }
    json.key("patternProperties").object([&] { json.field(otherSpellings(keys), true); });
    json.field("additionalProperties", false);
}

void writeSchemaDefinitions(JsonWriter& json) {
    for (const auto& [name, schema] : kValueSchemas) {
        json.key(name).literal(schema);
    }
    for (const auto& named :
         std::initializer_list<std::pair<const char*, Section>>{{"pools", Section::Pool},
                                                                {"graphs", Section::Graph},
                                                                {"nodes", Section::Node},
                                                                {"batchers", Section::Batcher},
                                                                {"faults", Section::Fault},
                                                                {"load", Section::Load},
                                                                {"branch", Section::Branch},
                                                                {"distribution", Section::Distribution}}) {
        json.key(named.first).object([&] { writeKeySchemas(json, keysOf(named.second)); });
    }
    json.key("steps").literal(listSchema(schemaNamed("step")));
    json.key("step").object([&] {
        json.key("anyOf").array([&] {
            for (const Key* verb : keysOf(Section::Step)) {
                json.object([&] { writeKeySchemas(json, keysOfStep(verbOf(*verb))); });
            }
        });
    });
}

} // namespace

std::string scenarioSchema() {
    JsonWriter json;
    json.object([&] {
        json.field("$schema", "http://json-schema.org/draft-07/schema#");
        json.field("title", "Poolscope scenario");
        writeKeySchemas(json, keysOf(Section::Top));
        json.key("definitions").object([&] { writeSchemaDefinitions(json); });
    });
    return json.text();
}

} // namespace poolscope
