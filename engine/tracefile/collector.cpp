#include "engine/tracefile/collector.h"

#include "engine/base/wording.h"
#include "engine/tracefile/limits.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace poolscope::tracefile {
namespace {

constexpr std::uint64_t kMixer = 0x9E37'79B9'7F4A'7C15;
constexpr std::int64_t kLongestMicros = kLongestTime / kMicrosecond;

std::string_view shortened(std::string_view text) {
    std::size_t length = std::min(text.size(), kMaxNameBytes);
    while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) {
        --length;
    }
    return text.substr(0, length);
}

std::uint64_t hashOf(std::initializer_list<std::string_view> parts) {
    std::uint64_t hash = 0;
    for (const std::string_view part : parts) {
        hash = hash * kMixer + std::hash<std::string_view>()(part);
    }
    return hash;
}

/// Why events of this phase are not shown, or nothing if they are.
std::string_view reasonToPassOver(std::string_view phase) {
    if (phase.size() != 1) {
        return phase.empty() ? "entries without a phase" : "events of an unknown phase";
    }
    if (std::ranges::any_of(std::string_view("XBEiIRCMbenSTpFstf"), [&](char known) { return known == phase[0]; })) {
        return {};
    }
    switch (phase.front()) {
    case 'P': return "profiler samples";
    case 'N':
    case 'O':
    case 'D': return "object events";
    case 'v':
    case 'V': return "memory dumps";
    case 'c': return "clock sync events";
    case '(':
    case ')':
    case '=': return "context and link events";
    default: return "events of an unknown phase";
    }
}

std::string_view argumentOf(const Event& event, std::string_view key) {
    const auto found = std::ranges::find(event.arguments, key, &Event::Argument::key);
    return found == event.arguments.end() ? std::string_view() : shortened(found->value);
}

} // namespace

std::uint32_t& Interner::slotOf(std::string_view text) {
    std::uint64_t hash = 0;
    for (const unsigned char c : text.substr(text.size() / 8 * 8)) {
        hash = hash << 8 | c;
    }
    for (std::size_t at = 0; at + 8 <= text.size(); at += 8) {
        std::uint64_t word = 0;
        std::memcpy(&word, &text[at], 8);
        hash = std::rotl(hash * kMixer, 29) ^ word;
    }
    std::size_t slot = (hash ^ hash >> 32) * kMixer >> (64 - std::countr_zero(slots_.size()));
    while (slots_[slot] != kNoId && texts_[slots_[slot]] != text) {
        slot = (slot + 1) & (slots_.size() - 1);
    }
    return slots_[slot];
}

std::uint32_t Interner::intern(std::string_view text) {
    if (texts_.size() * 4 > slots_.size()) {
        slots_.assign(slots_.size() * 4, kNoId);
        for (std::uint32_t number = 0; number < texts_.size(); ++number) {
            slotOf(texts_[number]) = number;
        }
    }
    std::uint32_t& slot = slotOf(text);
    if (slot == kNoId) {
        slot = static_cast<std::uint32_t>(texts_.size());
        texts_.emplace_back(text);
    }
    return slot;
}

Collector::Collector(bool slicesOnly) : slicesOnly_(slicesOnly) {
    names_.intern("(unnamed)");
}

void Collector::add(const Event& event) {
    ++collected_.events;
    sawPhase_ |= !event.phase.empty();
    if (const std::string_view reason = reasonToPassOver(event.phase); !reason.empty()) {
        passOver(reason);
        return;
    }
    const char phase = event.phase.front();
    if (slicesOnly_ && phase != 'X' && phase != 'B' && phase != 'E') {
        return;
    }
    if (phase == 'M') {
        addMetadata(event);
    } else if (const std::optional<Nanos> time = timeOf(event.time)) {
        addTimed(event, phase, *time);
    } else {
        passOver("events without a usable time");
    }
}

void Collector::addTimed(const Event& event, char phase, Nanos time) {
    switch (phase) {
    case 'X': addComplete(event, time); break;
    case 'B':
    case 'E': {
        const Id lane = laneOf(event);
        countKept();
        collected_.lanes[lane].edges.push_back({time, nameOf(event), phase == 'B'});
        addBoundFlow(event, lane, time);
        break;
    }
    case 'i':
    case 'I':
    case 'R': addMark(event, laneOf(event), time); break;
    case 'n':
    case 'T':
    case 'p': addMark(event, laneOf(event, true), time); break;
    case 'C': addCounter(event, time); break;
    case 's': addFlow(event, FlowPoint::Role::Start, time); break;
    case 't': addFlow(event, FlowPoint::Role::Step, time); break;
    case 'f':
        addFlow(event, event.bindsToEnclosing ? FlowPoint::Role::End : FlowPoint::Role::EndAtNextSlice, time);
        break;
    default: addAsync(event, phase, time);
    }
}

void Collector::addComplete(const Event& event, Nanos time) {
    Slice slice{.start = time};
    // Chrome leaves out the duration of what was still running, and Perfetto writes -1.
    if (!event.duration.empty() && event.duration != "null" && event.duration != "-1") {
        const std::optional<Micros> length = parseMicros(event.duration);
        if (!length || length->whole < 0 || length->nanos < 0 ||
            length->whole > kLongestMicros - std::max<Nanos>(time, 0) / kMicrosecond) {
            passOver("slices with a negative or unreadable duration");
            return;
        }
        slice.end = time + length->whole * kMicrosecond + length->nanos;
        slice.ending = Ending::Completed;
    }
    slice.subject = nameOf(event);
    const Id lane = laneOf(event);
    countKept();
    collected_.lanes[lane].slices.push_back(slice);
    addBoundFlow(event, lane, time);
}

void Collector::addBoundFlow(const Event& event, Id lane, Nanos time) {
    if (event.bindId.empty() || !(event.flowIn || event.flowOut)) {
        return;
    }
    using Role = FlowPoint::Role;
    const Role role = !event.flowIn ? Role::Start : event.flowOut ? Role::Step : Role::EndOfMany;
    countKept();
    collected_.flowPoints.push_back({time, hashOf({event.bindId}), lane, role});
}

void Collector::addFlow(const Event& event, FlowPoint::Role role, Nanos time) {
    countKept();
    const std::uint64_t key = hashOf({event.category, event.name, event.id, event.idIsLocal ? event.process : ""});
    collected_.flowPoints.push_back({time, key, laneOf(event), role});
}

void Collector::addAsync(const Event& event, char phase, Nanos time) {
    countKept();
    const std::uint64_t key = hashOf({event.category, event.scope, event.id, event.idIsLocal ? event.process : ""});
    collected_.asyncEdges.push_back({{time, nameOf(event), phase == 'b' || phase == 'S'}, key, laneOf(event, true)});
}

void Collector::addMark(const Event& event, Id lane, Nanos time) {
    countKept();
    collected_.marks.push_back({.time = time, .value = nameOf(event), .thread = lane});
}

void Collector::addCounter(const Event& event, Nanos time) {
    bool kept = false;
    for (const auto& [series, text] : event.arguments) {
        const std::optional<double> value = parseReal(text);
        if (!value) {
            continue;
        }
        const std::uint32_t process = processOf(event);
        key_.assign(shortened(event.name));
        if (!event.id.empty()) {
            key_.append(" [").append(shortened(event.id)).append("]");
        }
        if (!series.empty() && series != "value" && series != event.name) {
            key_.append(key_.empty() ? "" : ": ").append(shortened(series));
        }
        const std::size_t nameLength = key_.size();
        const std::uint32_t gauge = gauges_.intern(key_.append("\n").append(std::to_string(process)));
        if (gauge == collected_.gauges.size()) {
            countTrack();
            collected_.gauges.push_back({.subject = static_cast<int>(process), .name = key_.substr(0, nameLength)});
            collected_.levels.emplace_back();
        }
        countKept();
        collected_.levels[gauge].push_back({time, *value});
        kept = true;
    }
    if (!kept) {
        passOver("counter events without a number");
    }
}

void Collector::addMetadata(const Event& event) {
    const bool ofThread = event.name.starts_with("thread_");
    const auto label = [&]() -> Label& {
        const std::uint32_t index = ofThread ? laneOf(event) : processOf(event);
        return ofThread ? collected_.lanes[index].label : collected_.processes[index].label;
    };
    if (event.name == "thread_name" || event.name == "process_name") {
        label().name = argumentOf(event, "name");
    } else if (event.name == "thread_sort_index" || event.name == "process_sort_index") {
        label().sortIndex = parseReal(argumentOf(event, "sort_index")).value_or(0);
    } else if (event.name == "process_labels") {
        const std::uint32_t process = processOf(event);
        collected_.processes[process].remark = argumentOf(event, "labels");
    } else {
        passOver("metadata events other than names and order");
    }
}

std::optional<Nanos> Collector::timeOf(std::string_view text) {
    const std::optional<Micros> time = parseMicros(text);
    if (!time) {
        return std::nullopt;
    }
    if (!baseMicros_) {
        baseMicros_ = time->whole;
    }
    const std::int64_t micros = time->whole - *baseMicros_;
    return std::abs(micros) < kLongestMicros ? std::optional(micros * kMicrosecond + time->nanos) : std::nullopt;
}

std::uint32_t Collector::nameOf(const Event& event) {
    const std::uint32_t name = event.name.empty() ? kUnnamed : names_.intern(shortened(event.name));
    if (name > kMaxNames) {
        throw InputError(pastLimit("the trace has more than", formatCount(kMaxNames) + " different names"));
    }
    return name;
}

std::uint32_t Collector::processOf(const Event& event) {
    const std::uint32_t process = processes_.intern(shortened(event.process));
    if (process == collected_.processes.size()) {
        countTrack();
        collected_.processes.push_back({.label = {.id = processes_.texts().back()}});
    }
    return process;
}

Id Collector::laneOf(const Event& event, bool async) {
    const std::string_view id = shortened(async ? event.category : event.thread);
    key_.assign(shortened(event.process)).push_back(async ? '\1' : '\0');
    const Id lane = lanes_.intern(key_.append(id));
    if (lane == collected_.lanes.size()) {
        countTrack();
        collected_.lanes.push_back({.label = {.id = std::string(id)}, .process = processOf(event), .async = async});
        const Id owner = async ? laneOf(event) : lane;
        collected_.lanes[lane].owner = owner;
    }
    return lane;
}

void Collector::countKept() {
    if (++kept_ > kMaxEvents) {
        throw InputError(pastLimit("the trace has more than", formatCount(kMaxEvents) + " events to show"));
    }
}

void Collector::countTrack() const {
    if (std::max(collected_.processes.size(), collected_.lanes.size() + collected_.gauges.size()) >= kMaxTracks) {
        throw InputError(pastLimit("the trace has more than", formatCount(kMaxTracks) + " threads and counters"));
    }
}

Collected Collector::finish() && {
    collected_.names = std::move(names_.texts());
    collected_.zero = timeOf("0");
    return std::move(collected_);
}

} // namespace poolscope::tracefile
