// Which settings the panel offers for a scenario, as plain data.
#pragma once

#include "engine/scenario/scenario_view.h"

#include <QString>

namespace poolscope::ui {

struct SettingSpec {
    Path path;
    /// Says how the value is read. For a param, that of a place where it is used; null if nothing tells.
    const Key* key = nullptr;
    QString label;
    QString note;
    int task = kNone; ///< Whose colour it wears.
    bool slider = false;
    /// Where a param is used.
    QString uses;

    bool operator==(const SettingSpec&) const = default;
};

struct GroupSpec {
    /// A thing such as {"pools", "biz"}, a map of them such as {"params"}, or empty for the top-level keys.
    Path path;
    QString heading;

    bool operator==(const GroupSpec&) const = default;
};

struct GroupContent {
    std::vector<SettingSpec> settings;
    /// Whether a greater depth would give more.
    bool hasMore = false;
};

std::vector<GroupSpec> groupsOf(const ScenarioView& view);

/// At `depth` 0 the settings that matter most or are written in the file. Each further depth adds more.
GroupContent contentOf(const Path& group, int depth, const ScenarioView& view, const Scenario& scenario);

/// What a folded group says of itself: "17 threads".
QString summaryOf(const Path& group, const ScenarioView& view, const Scenario& scenario);

QString poolSummary(const Pool& pool);

/// The path that a use stands for: {"pools", "biz", "core"} for {"variants", "large", "pools.biz.core"}.
Path targetOf(const Use& use);

} // namespace poolscope::ui
