// The slices of one thread at one depth: bars, blends of those too short to see, and labels.
#include "ui/theme/count_of.h"
#include "ui/timeline/layout/canvas.h"
#include "ui/timeline/layout/words.h"

namespace poolscope::ui {
namespace {

/// Slices narrower than this many units are blended with their neighbours.
constexpr double kGrain = 3;
constexpr double kLeastShapedWidth = 7;
constexpr double kLeastLabelledWidth = 15;

class RowLayout {
public:
    RowLayout(Canvas& canvas, const RowPlace& place)
        : canvas_(canvas), trace_(canvas.trace), place_(place), row_(trace_.threads[place.thread].rows[place.depth]),
          range_{std::max(place.during.from, canvas.shown.from), std::min(place.during.to, canvas.shown.to)},
          middle_((place.top + place.bottom) / 2), roomy_(place.bottom - place.top >= kLeastLabelledHeight) {}

    void layOut() {
        const Target target{Target::Kind::Slice, place_.thread, place_.depth};
        if (range_.length() < 0 || !canvas_.beginTrack(place_.top, place_.bottom, target, place_.run == kNoId)) {
            return;
        }
        canvas_.scene.visited +=
            trace_.zoom->patches(trace_, place_.thread, place_.depth, range_, canvas_.nanosIn(kGrain), canvas_.patches);
        const std::vector<Patch>& patches = canvas_.patches;
        for (std::size_t i = 0; i < patches.size(); ++i) {
            const Patch& patch = patches[i];
            const double left = canvas_.xOf(std::max(patch.start, range_.from));
            const double right = canvas_.xOf(std::min(patch.end, range_.to));
            const bool hidden =
                right - left < 1 &&
                (left < drawnTo_ + 1.5 || (i + 1 < patches.size() && canvas_.xOf(patches[i + 1].start) < left + 1 &&
                                           patches[i + 1].end > patches[i + 1].start));
            const bool onlyTouches = right == left && patch.end > patch.start && patch.start != trace_.end;
            if (hidden || onlyTouches) {
                continue;
            }
            patch.count == 1 ? addSlice(patch.first, left, right) : addBlend(patch, left, right);
        }
        for (const Span& span : spans_) {
            if (span.right - span.left >= kLeastLabelledWidth) {
                addLabel(span);
            }
        }
    }

private:
    /// Neighbouring bars of one task that look alike, and share a label.
    struct Span {
        double left;
        double right;
        std::size_t first;
        std::size_t last;
        const Look* look;
    };

    bool isDim(const Slice& slice) const {
        return canvas_.dims && !place_.inRequest && !canvas_.spotlight.includes(trace_, slice);
    }

    /// A wait has the colour of what it waits for.
    int colourName(const Slice& slice) const {
        if (!isWait(slice.activity)) {
            return slice.subject;
        }
        const Id awaited = awaitedRun(trace_, slice);
        return awaited == kNoId || trace_.runs[awaited].kind == RunKind::Graph ? -1 : trace_.runs[awaited].task;
    }

    bool sameRun(std::size_t a, std::size_t b) const {
        return b < row_.size() && row_[a].run != kNoId && row_[a].run == row_[b].run;
    }

    void addSlice(std::size_t index, double left, double right) {
        const Slice& slice = row_[index];
        if (place_.inRequest && !canvas_.spotlight.includes(trace_, slice)) {
            return;
        }
        const Look& look = canvas_.palette.look(trace_, colourName(slice), formOf(slice.activity), isDim(slice));
        const double width = right - left;
        const bool over = slice.end <= range_.to;
        const bool ends = over && !sameRun(index, index + 1);
        const bool waitsAgain = over && !ends && isWait(slice.activity) && isWait(row_[index + 1].activity);
        Bar bar = look.bar;
        bar.index = index;
        bar.left = static_cast<float>(std::min(left, canvas_.axis.right - 1));
        bar.right =
            static_cast<float>(std::max<double>(right - ((ends || waitsAgain) && width >= 4 ? 1 : 0), bar.left + 1));
        if (width >= kLeastShapedWidth) {
            bar.roundLeft = slice.start >= range_.from && !sameRun(index, index - 1);
            bar.roundRight = ends;
        } else if (width < kGrain) {
            bar.pattern = Pattern::None;
        }
        canvas_.addBar(bar);
        drawnTo_ = right;
        if (!roomy_ || look.muted) {
            return;
        }
        if (over && (width >= kLeastLabelledWidth || place_.inRequest)) {
            addEnding(index, left, right, ends);
        }
        if (!spans_.empty() && continues(spans_.back(), index, look)) {
            spans_.back().right = bar.right;
            spans_.back().last = index;
        } else if (width >= kLeastLabelledWidth || !ends) {
            spans_.push_back({left, bar.right, index, index, &look});
        }
    }

    bool continues(const Span& span, std::size_t index, const Look& look) const {
        return sameRun(span.last, index) && span.look->bar.fill == look.bar.fill && index - span.last <= 2 &&
               formOf(row_[index].activity) < Form::Queued;
    }

    void addEnding(std::size_t index, double left, double right, bool endsRun) {
        const Slice& slice = row_[index];
        auto glyph = glyphOf(slice.ending);
        // A timeout has its mark at the time when it struck.
        if (!glyph && endsRun && slice.run != kNoId && trace_.runs[slice.run].outcome != Outcome::TimedOut) {
            glyph = glyphOf(trace_.runs[slice.run].outcome);
        }
        if (!glyph) {
            return;
        }
        // What follows from the ending, such as a retry, may have its mark there already.
        const Target target{Target::Kind::Slice, place_.thread, place_.depth, index};
        const double x = right - left >= kLeastLabelledWidth ? right - kGlyphRadius - 2 : right;
        if (!canvas_.symbol(x, middle_, *glyph, target) && right - left > 5 * kGlyphRadius) {
            canvas_.symbol(right - 2 * kGlyphRadius - 1, middle_, *glyph, target);
        }
    }

    void prepareHues() {
        const bool dim = canvas_.dims && !place_.inRequest;
        const auto& names = trace_.zoom->hueNames(place_.thread, place_.depth);
        for (int hue = 0; hue <= kHueCount; ++hue) {
            const bool waits = hue == kHueCount;
            const int name = waits ? -1 : static_cast<int>(names[hue]);
            const QRgb fill = canvas_.palette.look(trace_, name, waits ? Form::Waiting : Form::Running, dim).bar.fill;
            hues_[hue] = channelsOf(fill);
        }
        huesReady_ = true;
    }

    /// Blue, green, red and a weight of 1, which the compiler handles as one vector.
    using Channels = std::array<float, 4>;
    static Channels channelsOf(QRgb colour) {
        return {static_cast<float>(qBlue(colour)), static_cast<float>(qGreen(colour)), static_cast<float>(qRed(colour)),
                1};
    }

    void addBlend(const Patch& patch, double left, double right) {
        if (!huesReady_) {
            prepareHues();
        }
        Channels sum{};
        const auto add = [&sum](const Channels& colour, float weight) {
            for (std::size_t i = 0; i < sum.size(); ++i) {
                sum[i] += colour[i] * weight;
            }
        };
        for (std::size_t hue = 0; hue < hues_.size(); ++hue) {
            add(hues_[hue], patch.mix[hue]);
        }
        if (sum[3] == 0) {
            add(hues_[isWait(row_[patch.first].activity) ? kHueCount : row_[patch.first].subject % kHueCount], 1);
        }
        // Idle time fades the colour, but never so far that rare work is lost.
        add(background_, std::clamp(static_cast<float>(patch.end - patch.start) - sum[3], 0.0F, sum[3] * 1.5F));
        const float scale = 1 / sum[3];
        // A gap of less than a unit would only flicker.
        left = std::min(left < drawnTo_ + 1 ? drawnTo_ : left, canvas_.axis.right - 1);
        drawnTo_ = std::max(right, left + 1);
        canvas_.addBar({.left = static_cast<float>(left),
                        .right = static_cast<float>(drawnTo_),
                        .fill = qRgb(static_cast<int>(sum[2] * scale), static_cast<int>(sum[1] * scale),
                                     static_cast<int>(sum[0] * scale)),
                        .index = static_cast<std::uint32_t>(patch.first),
                        .blend = true});
    }

    void addLabel(const Span& span) {
        const Slice& slice = row_[span.first];
        const double padding = span.right - span.left < 40 ? 2 : kTextPadding;
        const auto [left, right] = canvas_.freeStretch(span.left + padding, span.right - std::min(padding, 3.0));
        const double room = right - left;
        const bool waits = formOf(slice.activity) > Form::Queued;
        const Text* text = waits ? waitLabel(slice, room) : workLabel(span, room);
        if (text) {
            const Bar& bar = span.look->bar;
            const double lift = bar.trim == Trim::Underline || bar.trim == Trim::Dashes ? 1 : 0;
            const double centred = padding < kTextPadding ? std::min(3.0, (room - text->width) / 2) : 0;
            canvas_.addLabel(left + centred, middle_ - lift, *text, span.look->text,
                             bar.pattern != Pattern::None && room >= text->width + 2 ? bar.fill : 0);
        }
    }

    const Text* ifItFits(const QString& string, double room) const {
        // No text is narrower than this for its length, and measuring is dear.
        const Text* text =
            static_cast<double>(string.size()) * 3 > room ? nullptr : &canvas_.typesetter.text(string, Face::Small);
        return text && text->width <= room ? text : nullptr;
    }

    QString lengthText(Nanos start, Nanos end) const {
        const bool endless =
            end == kNever && canvas_.recording.report.outcome == RunOutcome::Stuck && canvas_.horizon > trace_.end;
        if (end == kNever && !canvas_.recording.scenario) {
            return " · " + Words::tr("never ended");
        }
        return " · " + (endless ? Words::tr("forever") : durationText(std::min(end, canvas_.horizon) - start));
    }

    const Text* waitLabel(const Slice& slice, double room) const {
        if (room < 48) {
            return nullptr;
        }
        QString phrase = waitText(canvas_.recording, slice);
        if (const Mark* poll = slice.activity == Activity::Poll && room > 160
                                   ? findMark(trace_, MarkKind::Polling, place_.thread, slice.start)
                                   : nullptr) {
            phrase = Words::tr("%1 every %2").arg(phrase, durationText(poll->value));
        }
        if (room > 100) {
            const QString timed = phrase + lengthText(slice.start, slice.end);
            const bool pooled = !place_.inRequest && slice.run != kNoId && room > 150 &&
                                trace_.groups[trace_.threads[place_.thread].group].kind != GroupKind::Load;
            if (const Text* text =
                    pooled ? ifItFits(taskName(trace_, nameOf(trace_, slice)) + ' ' + timed, room) : nullptr) {
                return text;
            }
            if (const Text* text = ifItFits(timed, room)) {
                return text;
            }
        }
        return room > 90 ? canvas_.typesetter.elided(phrase, Face::Small, room) : ifItFits(phrase, room);
    }

    const Text* workLabel(const Span& span, double room) const {
        const Slice& slice = row_[span.first];
        const Text& name = canvas_.nameText(slice.subject);
        if (name.width > room) {
            return room >= 30 ? canvas_.typesetter.elided(name.string, Face::Small, room) : nullptr;
        }
        if (room < name.width + 50) {
            return &name;
        }
        const auto run = slice.run == kNoId ? std::nullopt : std::optional(trace_.runs[slice.run]);
        QString title = name.string;
        if (run && run->kind == RunKind::Batch) {
            title += " · " + countOf(batchSize(trace_, *run), Noun::Item);
        } else if (isDim(slice) || room < (place_.inRequest ? 0 : 120)) {
            return &name;
        }
        const bool whole = run && !sameRun(span.first, span.first - 1) && !sameRun(span.last, span.last + 1);
        const bool cut = slice.start < range_.from || row_[span.last].end > range_.to;
        const QString length =
            run && (whole || cut) ? lengthText(run->started, run->ended) : lengthText(slice.start, row_[span.last].end);
        const QString where = place_.run == kNoId ? "" : Words::tr(" on %1").arg(threadName(trace_, place_.thread));
        for (const QString& candidate : {title + where + length, title + length, title}) {
            if (const Text* text = ifItFits(candidate, room)) {
                return text;
            }
        }
        return &name;
    }

    Canvas& canvas_;
    const Trace& trace_;
    const RowPlace& place_;
    const Row& row_;
    const TimeRange range_;
    const double middle_;
    const bool roomy_;
    const Channels background_ = channelsOf(canvas_.scene.background);
    std::array<Channels, kHueCount + 1> hues_{};
    bool huesReady_ = false;
    double drawnTo_ = -10;
    std::vector<Span> spans_;
};

} // namespace

void layOutRow(Canvas& canvas, const RowPlace& place) {
    if (canvas.isUncut(place.top, place.bottom)) {
        canvas.places.push_back(place);
    }
    if (place.thread != kNoId && place.depth < std::ssize(canvas.trace.threads[place.thread].rows)) {
        RowLayout(canvas, place).layOut();
    }
}

void layOutMarks(Canvas& canvas, std::span<const Id> marks, TimeRange during, double middle) {
    const auto& all = canvas.trace.marks;
    const Nanos last = std::min(during.to, canvas.shown.to);
    const auto firstFrom = [&](auto from, Nanos time) {
        return std::partition_point(from, marks.end(), [&](Id id) { return all[id].time < time; });
    };
    for (auto next = firstFrom(marks.begin(), std::max(during.from, canvas.shown.from));
         next != marks.end() && all[*next].time <= last; ++canvas.scene.visited) {
        const Mark& mark = all[*next];
        const auto glyph = glyphOf(mark.kind);
        if (glyph) {
            canvas.symbol(canvas.xOf(mark.time), middle, *glyph, {Target::Kind::Mark, *next});
        }
        next = firstFrom(next + 1, mark.time + canvas.nanosIn(glyph ? 2 * kGlyphRadius + 2 : 2));
    }
}

} // namespace poolscope::ui
