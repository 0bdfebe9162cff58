#include "ui/timeline/scene/painters.h"

#include <QPaintEngine>
#include <QPainter>

#include <bit>
#include <cmath>
#include <cstring>

namespace poolscope::ui {
namespace {

/// `over` on `under`, by `alpha` from 0 to 255. Red and blue share one multiplication.
inline QRgb blendPixel(QRgb under, QRgb over, unsigned alpha) {
    alpha += alpha >> 7;
    const QRgb redBlue = ((over & 0xff00ff) * alpha + (under & 0xff00ff) * (256 - alpha)) >> 8;
    const QRgb green = ((over & 0xff00) * alpha + (under & 0xff00) * (256 - alpha)) >> 8;
    return 0xff000000 | (redBlue & 0xff00ff) | (green & 0xff00);
}

/// Four at a time, which compiles to one store.
inline void fillPixels(QRgb* pixels, int count, QRgb colour) {
    const std::array<QRgb, 4> four{colour, colour, colour, colour};
    for (; count >= 4; count -= 4, pixels += 4) {
        std::memcpy(pixels, four.data(), sizeof four);
    }
    std::fill_n(pixels, count, colour);
}

/// Blends four pixels byte by byte, which compiles to a few vector instructions.
inline void blendFour(QRgb* pixels, const QRgb* coverage, QRgb colour) {
    using Bytes = std::array<std::uint8_t, 16>;
    const auto over = std::bit_cast<Bytes>(std::array{colour, colour, colour, colour});
    Bytes under;
    Bytes alpha;
    std::memcpy(under.data(), pixels, sizeof under);
    std::memcpy(alpha.data(), coverage, sizeof alpha);
    for (std::size_t i = 0; i < under.size(); ++i) {
        const auto sum = static_cast<std::uint16_t>(over[i] * alpha[i] + under[i] * (255 - alpha[i]) + 255);
        under[i] = sum >> 8;
    }
    std::memcpy(pixels, under.data(), sizeof under);
}

/// How much of each pixel `paint` covers, in each of the pixel's bytes.
QImage makeStencil(QSize size, const std::function<void(QPainter&)>& paint) {
    QImage image(size, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    paint(painter);
    painter.end();
    for (QRgb& pixel : std::span(reinterpret_cast<QRgb*>(image.bits()), image.sizeInBytes() / 4)) {
        pixel = qAlpha(pixel) * 0x01010101U;
    }
    return image;
}

const QRgb* coverageOf(const QImage& stencil) {
    return reinterpret_cast<const QRgb*>(stencil.constBits());
}

/// Without the empty lines above and below. Its offset says how many were above.
QImage trimmed(const QImage& stencil) {
    const std::span pixels(coverageOf(stencil), stencil.sizeInBytes() / 4);
    const auto covered = [](QRgb pixel) { return pixel != 0; };
    const auto first = std::find_if(pixels.begin(), pixels.end(), covered);
    if (first == pixels.end()) {
        return stencil;
    }
    const auto last = std::find_if(pixels.rbegin(), pixels.rend(), covered).base() - 1;
    const auto top = static_cast<int>((first - pixels.begin()) / stencil.width());
    const auto bottom = static_cast<int>((last - pixels.begin()) / stencil.width());
    QImage inked = stencil.copy(0, top, stencil.width(), bottom - top + 1);
    inked.setOffset({0, top});
    return inked;
}

/// In whole pixels, without the right and the bottom edge.
struct PixelBox {
    int left, top, right, bottom;
};

class PixelPainter {
public:
    PixelPainter(QImage& image, const QRect& bounds, const QTransform& transform, const Scene& scene)
        : scene_(scene), pixels_(reinterpret_cast<QRgb*>(image.bits())), stride_(image.bytesPerLine() / 4),
          scale_(static_cast<float>(transform.m11())), dx_(static_cast<float>(transform.dx())),
          dy_(static_cast<float>(transform.dy())),
          limits_{bounds.left(), bounds.top(), bounds.right() + 1, bounds.bottom() + 1} {
        limits_ = boxOf(QRectF({}, scene.size));
    }

    void paintFills() {
        paintBackdrop();
        const QImage& corner = cornerStencil();
        for (const Track& track : scene_.tracks) {
            paintTrack(track, corner);
        }
        for (const Label& label : scene_.labels) {
            if (label.plate != 0) {
                fill(boxOf(plateOf(label)), label.plate);
            }
        }
    }

    void paintLabels() {
        for (const Label& label : scene_.labels) {
            const double baseline = label.middle + scene_.typesetter->baselineDrop(label.text->face);
            stamp(textStencil(*label.text), xOf(label.left) - 1, yOf(baseline) - ascentOf(label.text->face),
                  label.colour);
        }
        for (const Symbol& symbol : scene_.symbols) {
            const int left = xOf(symbol.centre.x()) - glyphReach();
            const int top = yOf(symbol.centre.y()) - glyphReach();
            if (symbol.halo) {
                stamp(glyphStencil(kHaloKey), left, top, scene_.background);
            }
            stamp(glyphStencil(static_cast<int>(symbol.glyph)), left, top, symbol.colour);
        }
    }

private:
    // Keys of stencils. A glyph's is its number.
    static constexpr int kHaloKey = -1;
    static constexpr int kCornerKey = -2;
    static constexpr int kFirstPatternKey = 100;
    static constexpr int kPixelsInACacheLine = 16;

    int xOf(float x) const { return qRound(x * scale_ + dx_); }
    int yOf(float y) const { return qRound(y * scale_ + dy_); }
    QRgb* line(int y) const { return pixels_ + y * stride_; }

    PixelBox boxOf(float left, float top, float right, float bottom) const {
        const int x = xOf(left);
        const int y = yOf(top);
        return {std::max(x, limits_.left), std::max(y, limits_.top),
                std::min(std::max(xOf(right), x + 1), limits_.right),
                std::min(std::max(yOf(bottom), y + 1), limits_.bottom)};
    }
    PixelBox boxOf(const QRectF& rect) const { return boxOf(rect.left(), rect.top(), rect.right(), rect.bottom()); }

    void fill(PixelBox box, QRgb colour) {
        for (int y = box.top; y < box.bottom && box.left < box.right; ++y) {
            fillPixels(line(y) + box.left, box.right - box.left, colour);
        }
    }

    /// The frame is larger than the processor's cache, so each pixel is best written once. A line on which no block
    /// begins or ends is a copy of the one above.
    void paintBackdrop() {
        constexpr int bandHeight = 32;
        const int height = limits_.bottom - limits_.top;
        if (height <= 0 || limits_.left >= limits_.right) {
            return;
        }
        std::vector<std::vector<std::pair<PixelBox, QRgb>>> bands(height / bandHeight + 1);
        std::vector<bool> differs(height + 1);
        differs[0] = true;
        for (const Block& block : scene_.blocks) {
            const PixelBox box = boxOf(block.left, block.top, block.right, block.bottom);
            const int top = box.top - limits_.top;
            const int bottom = box.bottom - limits_.top;
            if (top < bottom && box.left < box.right) {
                differs[top] = differs[bottom] = true;
                for (int band = top / bandHeight; band * bandHeight < bottom; ++band) {
                    bands[band].emplace_back(box, block.fill);
                }
            }
        }
        for (int row = 0; row < height; ++row) {
            const int y = limits_.top + row;
            if (!differs[row]) {
                std::copy(line(y - 1) + limits_.left, line(y - 1) + limits_.right, line(y) + limits_.left);
                continue;
            }
            fillPixels(line(y) + limits_.left, limits_.right - limits_.left, scene_.background);
            for (const auto& [box, colour] : bands[row / bandHeight]) {
                if (box.top <= y && y < box.bottom) {
                    fillPixels(line(y) + box.left, box.right - box.left, colour);
                }
            }
        }
    }

    void paintTrack(const Track& track, const QImage& corner) {
        const auto bars = scene_.barsOf(track);
        PixelBox all{limits_.right, 0, limits_.left, 0};
        for (const Bar& bar : bars) {
            PixelBox box = boxOf(bar.left, track.top, bar.right, track.bottom);
            all = {std::min(all.left, box.left), box.top, std::max(all.right, box.right), box.bottom};
            box.bottom = track.plainBehind ? std::min(box.bottom, box.top + 1) : box.bottom;
            fill(box, bar.fill);
        }
        for (int y = all.top + 1; track.plainBehind && y < all.bottom && all.left < all.right; ++y) {
            std::memcpy(line(y) + all.left, line(all.top) + all.left, (all.right - all.left) * sizeof(QRgb));
        }
        for (const Bar& bar : bars) {
            if (bar.pattern != Pattern::None || bar.trim != Trim::None || bar.roundLeft || bar.roundRight) {
                decorate(bar, QRectF(QPointF(bar.left, track.top), QPointF(bar.right, track.bottom)), corner);
            }
        }
    }

    void decorate(const Bar& bar, const QRectF& rect, const QImage& corner) {
        const PixelBox box = boxOf(rect);
        if (bar.pattern != Pattern::None) {
            tile(patternStencil(bar.pattern), box, bar.patternInk);
        }
        forEachTrimPiece(bar.trim, rect, [&](const QRectF& piece) { fill(boxOf(piece), bar.trimInk); });
        const int radius = corner.width();
        if (box.right - box.left < 2 * radius || box.bottom - box.top < 2 * radius) {
            return;
        }
        const QRgb* outside = coverageOf(corner);
        for (int y = 0; y < radius; ++y, outside += radius) {
            for (QRgb* pixels : {line(box.top + y), line(box.bottom - 1 - y)}) {
                for (int x = 0; x < radius && qAlpha(outside[x]) > 16; ++x) {
                    if (bar.roundLeft) {
                        pixels[box.left + x] = blendPixel(pixels[box.left + x], scene_.background, qAlpha(outside[x]));
                    }
                    if (bar.roundRight) {
                        pixels[box.right - 1 - x] =
                            blendPixel(pixels[box.right - 1 - x], scene_.background, qAlpha(outside[x]));
                    }
                }
            }
        }
    }

    /// Repeats a stencil over a box of one colour, so that after one period the lines are copies.
    void tile(const QImage& stencil, PixelBox box, QRgb colour) {
        const int period = stencil.width();
        for (int y = box.top; y < box.bottom && box.left < box.right; ++y) {
            QRgb* pixels = line(y);
            if (y - period >= box.top) {
                std::copy(line(y - period) + box.left, line(y - period) + box.right, pixels + box.left);
                continue;
            }
            const QRgb* alpha = coverageOf(stencil) + y % period * period;
            for (int x = box.left; x < box.right; ++x) {
                pixels[x] = x - period >= box.left ? pixels[x - period]
                                                   : blendPixel(pixels[x], colour, qAlpha(alpha[x % period]));
            }
        }
    }

    void stamp(const QImage& stencil, int left, int top, QRgb colour) {
        const int width = stencil.width();
        top += stencil.offset().y();
        const int firstX = std::max(limits_.left - left, 0);
        const int lastX = std::min(width, limits_.right - left);
        const int lastY = std::min(stencil.height(), limits_.bottom - top);
        const QRgb* coverage = coverageOf(stencil);
        // Lines lie too far apart for the processor to foresee, and it would wait for each in turn.
        for (int y = std::max(limits_.top - top, 0); y < lastY; ++y) {
            for (int x = firstX; x < lastX; x += kPixelsInACacheLine) {
                __builtin_prefetch(line(top + y) + left + x, 1);
                __builtin_prefetch(coverage + y * width + x);
            }
        }
        for (int y = std::max(limits_.top - top, 0); y < lastY; ++y) {
            const QRgb* alpha = coverage + y * width;
            QRgb* pixels = line(top + y);
            int x = firstX;
            for (; x + 4 <= lastX; x += 4) {
                blendFour(pixels + left + x, alpha + x, colour);
            }
            for (; x < lastX; ++x) {
                pixels[left + x] = blendPixel(pixels[left + x], colour, qAlpha(alpha[x]));
            }
        }
    }

    int ascentOf(Face face) const { return qCeil(scene_.typesetter->font(face).pixelSize() * scale_); }
    int glyphReach() const { return qCeil(kGlyphRadius * scale_); }

    const QImage& textStencil(const Text& text) const {
        if (text.maskScale != scale_) {
            const int ascent = ascentOf(text.face);
            text.maskScale = scale_;
            text.mask =
                makeStencil({(qCeil(text.width * scale_) + 5) / 4 * 4, qCeil(ascent * 1.27)}, [&](QPainter& painter) {
                    painter.translate(1, ascent);
                    painter.scale(scale_, scale_);
                    painter.setFont(scene_.typesetter->font(text.face));
                    painter.drawText(QPointF(), text.string);
                });
            text.mask = trimmed(text.mask);
        }
        return text.mask;
    }

    const QImage& stencil(int key, int side, auto paint) const {
        QImage& image = scene_.typesetter->stencils[{key, scale_}];
        if (image.isNull()) {
            image = makeStencil({side, side}, paint);
        }
        return image;
    }

    const QImage& glyphStencil(int key) const {
        return stencil(key, 2 * glyphReach(), [&](QPainter& painter) {
            QPainterPath halo;
            halo.addEllipse(QPointF(), kGlyphRadius, kGlyphRadius);
            painter.translate(glyphReach(), glyphReach());
            painter.scale(scale_, scale_);
            painter.fillPath(key == kHaloKey ? halo : glyphPath(static_cast<Glyph>(key)), Qt::black);
        });
    }

    const QImage& patternStencil(Pattern pattern) const {
        const int period = std::max(2, qRound(kPatternPitch * scale_));
        return stencil(kFirstPatternKey + static_cast<int>(pattern), period, [&](QPainter& painter) {
            QPainterPath lines;
            addPattern(lines, pattern, QRectF(-kPatternPitch, -kPatternPitch, 3 * kPatternPitch, 3 * kPatternPitch));
            painter.scale(period / kPatternPitch, period / kPatternPitch);
            painter.strokePath(lines, QPen(Qt::black, 1, Qt::SolidLine, Qt::FlatCap));
        });
    }

    /// What lies outside a top left corner.
    const QImage& cornerStencil() const {
        const int radius = std::max(1, qRound(kCornerRadius * scale_));
        return stencil(kCornerKey, radius, [&](QPainter& painter) {
            QPainterPath outside;
            outside.addRect(0, 0, 2 * radius, 2 * radius);
            outside.addEllipse(0, 0, 2 * radius, 2 * radius);
            painter.fillPath(outside, Qt::black);
        });
    }

    const Scene& scene_;
    QRgb* pixels_;
    qsizetype stride_;
    float scale_;
    float dx_;
    float dy_;
    PixelBox limits_;
};

/// Gives the same pixels as painting in place, so that a part of a widget that is painted again matches the rest.
void paintThroughImage(QPainter& painter, const Scene& scene, const QRect& onDevice) {
    QImage image(onDevice.size(), QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    const QTransform toImage = painter.deviceTransform() * QTransform::fromTranslate(-onDevice.x(), -onDevice.y());
    QPainter inner(&image);
    inner.setTransform(toImage);
    paintScene(inner, scene);
    inner.end();
    painter.setTransform(toImage.inverted(), true);
    painter.drawImage(0, 0, image);
}

} // namespace

bool paintPixels(QPainter& painter, const Scene& scene) {
    // The engine's device is the image behind a pixmap. A widget's is its whole window, with a clip of its own.
    QPaintDevice* device = painter.paintEngine()->paintDevice();
    if (device->devType() != QInternal::Image) {
        return false;
    }
    auto& image = *static_cast<QImage*>(device);
    const QRectF whole({}, scene.size);
    const QRegion exposed = painter.paintEngine()->systemClip();
    const QRect bounds = exposed.isEmpty() ? image.rect() : exposed.boundingRect() & image.rect();
    const QRectF onDevice = painter.deviceTransform().mapRect(whole);
    const bool covered =
        !exposed.isEmpty() && (exposed.rectCount() > 1 || !QRectF(bounds).adjusted(-1, -1, 1, 1).contains(onDevice));
    if (painter.hasClipping() && !painter.clipBoundingRect().adjusted(-1, -1, 1, 1).contains(whole)) {
        return false;
    }
    if (covered || (image.format() != QImage::Format_RGB32 && image.format() != QImage::Format_ARGB32_Premultiplied)) {
        paintThroughImage(painter, scene, onDevice.toAlignedRect());
        return true;
    }
    PixelPainter pixels(image, bounds, painter.deviceTransform(), scene);
    pixels.paintFills();
    paintStrokes(painter, scene);
    pixels.paintLabels();
    return true;
}

} // namespace poolscope::ui
