#include "ui/timeline/picture.h"

#include "engine/base/wording.h"
#include "engine/scenario/keys.h"
#include "ui/session/selection.h"
#include "ui/theme/count_of.h"
#include "ui/theme/text.h"
#include "ui/timeline/layout/timeline_layout.h"
#include "ui/timeline/layout/words.h"

#include <QPainter>

namespace poolscope::ui {
namespace {

constexpr double kPictureMargin = 14;
constexpr double kCaptionLineHeight = 16;
/// Without a given height, a picture grows to this share of its width before it leaves threads out.
constexpr double kTallestShape = 0.72;
constexpr double kTallestPicture = 10'000;
// For each group.
constexpr std::size_t kThreadsOnASlide = 20;
constexpr std::size_t kMostThreadsInAPicture = 500;

QString limitText(int limit) {
    return limit == kUnbounded ? Words::tr("unbounded") : countText(limit);
}

QString poolSettings(const Pool& pool) {
    QStringList parts{pool.core == pool.max
                          ? countOf(pool.core, Noun::Thread)
                          : Words::tr("core %1, max %2").arg(limitText(pool.core), limitText(pool.max)),
                      Words::tr("queue %1").arg(limitText(pool.queue))};
    if (pool.queue != kUnbounded) {
        parts << qs(findKey(poolscope::Section::Pool, "reject")->choices.at(static_cast<int>(pool.reject)));
    }
    return qs(pool.name) + ": " + parts.join(", ");
}

QString loadSettings(const Load& load) {
    const QString amount = load.isOpen() ? qs(formatRate(load.rate)) : countOf(load.users, Noun::User);
    return qs(load.name) + ": " +
           (load.duration == kNever ? amount : Words::tr("%1 for %2").arg(amount, durationText(load.duration)));
}

/// Broken after the dots between its parts. What three lines cannot hold is cut.
std::vector<const Text*> wrapCaption(Typesetter& typesetter, const QString& caption, double width) {
    QStringList lines;
    for (const QString& part : caption.split(" · ", Qt::SkipEmptyParts)) {
        if (!lines.isEmpty() &&
            (lines.size() == 3 || typesetter.text(lines.back() + " · " + part, Face::Small).width <= width)) {
            lines.back() += " · " + part;
        } else {
            lines << part;
        }
    }
    std::vector<const Text*> texts;
    for (const QString& line : lines) {
        if (const Text* text = typesetter.elided(line, Face::Small, width)) {
            texts.push_back(text);
        }
    }
    return texts;
}

/// kNoId if none is under way in the range. A scenario with a fault is about what happens then.
Id requestForPicture(const Recording& recording, std::optional<TimeRange> range) {
    if (!range && recording.scenario && !recording.scenario->faults.empty() &&
        recording.report.outcome != RunOutcome::Stuck) {
        if (const Id request = medianRequest(recording.trace, recording.scenario->faults.front().during);
            request != kNoId) {
            return request;
        }
    }
    const Id request = typicalRequest(recording, range.value_or(TimeRange{}));
    if (request == kNoId || !range) {
        return request;
    }
    const TimeRange during = rangeOfRequest(recording, request);
    return during.from < range->to && during.to >= range->from ? request : kNoId;
}

/// Selects a request, and returns the range to show.
TimeRange chooseSubject(TimelineLayout& layout, const PictureOptions& options) {
    const Recording& recording = layout.recording();
    const Id request = options.request != kNoId ? options.request : requestForPicture(recording, options.range);
    layout.setChoices(options.choices);
    layout.select(options.showRequest ? request : kNoId, options.run, options.allArrows);
    if (!options.range) {
        return typicalRange(recording, request);
    }
    TimeRange range = *options.range;
    range.to = range.to == kNever ? withMargins(wholeRun(recording)).to : range.to;
    return {range.from, range.to > range.from ? range.to : range.from + kSecond};
}

/// A few lanes on a slide get larger type, and not a lot of empty space.
double growthToFill(const Recording& recording, PictureOptions options) {
    constexpr double leastWidth = 760;
    const QSizeF size = options.style.size;
    if (size.height() <= 0 || size.width() <= leastWidth) {
        return 1;
    }
    options.style.size.setHeight(0);
    const double needed = pictureScene(recording, options).size.height() + 2 * kCaptionLineHeight;
    return std::clamp(size.height() / needed, 1.0, size.width() / leastWidth);
}

} // namespace

QString pictureTitle(const Recording& recording) {
    if (!recording.scenario) {
        return {};
    }
    QStringList parts{qs(recording.scenario->title), qs(recording.scenario->variant)};
    parts.removeAll(QString());
    return parts.join(": ");
}

QString settingsCaption(const Recording& recording) {
    QStringList parts{clockText(recording)};
    if (const Scenario* scenario = recording.scenario.get()) {
        const QString caveat = processorsCaveat(recording);
        parts << Words::tr("seed %1").arg(scenario->seed)
              << (caveat.isEmpty() ? countOf(scenario->cpus, Noun::Processor) : caveat);
        for (const Pool& pool : scenario->pools) {
            parts << poolSettings(pool);
        }
        for (const Resource& resource : scenario->resources) {
            parts << qs(resource.name) + ": " + countOf(resource.permits, Noun::Permit);
        }
        for (const Load& load : scenario->loads) {
            parts << loadSettings(load);
        }
    }
    return parts.join(" · ");
}

Scene pictureScene(const Recording& recording, const PictureOptions& options) {
    const Theme& theme = options.style.theme;
    const double width = options.style.size.width();
    const double textWidth = width - 2 * kPictureMargin;
    const auto typesetter = std::make_shared<Typesetter>();
    TimelineLayout layout(recording, theme, typesetter);
    const TimeRange range = chooseSubject(layout, options);

    const bool narrow = width < 640;
    const QString titleString = options.title.value_or(pictureTitle(recording));
    const Text* title =
        titleString.isEmpty() ? nullptr : typesetter->elided(titleString, narrow ? Face::Bold : Face::Title, textWidth);
    const auto caption = wrapCaption(*typesetter, options.caption ? settingsCaption(recording) : "", textWidth);
    const double top = !title ? 4 : narrow ? 26 : 44;
    const double below = static_cast<double>(caption.size()) * kCaptionLineHeight + 8;

    const bool freeHeight = options.style.size.height() <= 0;
    const double tallest = options.allThreads ? kTallestPicture : std::max(width * kTallestShape, 520.0);
    double height = freeHeight ? tallest : options.style.size.height();
    const bool whole = range.from == 0 && range.to >= recording.trace.end;
    layout.arrangeToFit(
        {.area = QRectF(0, top, width, std::max(0.0, height - top - below)),
         .overview = options.overview && !whole && !options.blank,
         .legendLines = options.legend && !options.blank ? 5 : 0,
         .blank = options.blank,
         .interactive = false,
         .leastRowHeight = options.blank ? 20.0 : 17.0,
         .mostRowHeight = !freeHeight     ? 40.0
                          : options.blank ? 30.0
                          : narrow        ? 18.0
                                          : 24.0,
         .limits = {.futures = 14,
                    .threads = options.allThreads || !recording.scenario || !freeHeight ? kMostThreadsInAPicture
                                                                                        : kThreadsOnASlide}});
    if (freeHeight) {
        height = std::min(height, top + layout.neededHeight() + below);
    }

    Scene scene;
    scene.size = {width, height};
    layout.layOut({.range = range}, scene);
    if (title) {
        scene.labels.push_back({kPictureMargin, static_cast<float>(top / 2 + 3), title, theme.text.rgb()});
    }
    double middle = height - below + kCaptionLineHeight / 2;
    for (const Text* line : caption) {
        scene.labels.push_back({kPictureMargin, static_cast<float>(middle), line, theme.muted.rgb()});
        middle += kCaptionLineHeight;
    }
    return scene;
}

Figure timelineFigure(const Recording& recording, const PictureOptions& options) {
    PictureOptions fitted = options;
    const double growth = growthToFill(recording, options);
    fitted.style.size /= growth;
    const auto scene = std::make_shared<const Scene>(pictureScene(recording, fitted));
    return {scene->size, options.style.zoom * growth, options.title.value_or(pictureTitle(recording)),
            [scene](QPainter& painter) { paintScene(painter, *scene); }};
}

QImage timelineThumbnail(const Recording& recording, QSize size, const Theme& theme, double pixelRatio) {
    constexpr double shrink = 0.42;
    Scene scene;
    scene.size = QSizeF(size) / shrink;
    TimelineLayout layout(recording, theme);
    const TimeRange range = chooseSubject(layout, {});
    layout.arrangeToFit({.area = QRectF({}, scene.size),
                         .overview = false,
                         .ruler = false,
                         .legendLines = 0,
                         .interactive = false,
                         .gutter = 16,
                         .leastRowHeight = 12,
                         .mostRowHeight = 40});
    layout.layOut({.range = range}, scene);
    scene.labels.clear();
    QImage image =
        toImage({scene.size, shrink, {}, [&](QPainter& painter) { paintScene(painter, scene); }}, pixelRatio);
    image.setDevicePixelRatio(pixelRatio);
    return image;
}

} // namespace poolscope::ui
