// Anything that can be painted, written as PNG, SVG or PDF, or put on the clipboard.
#pragma once

#include "ui/theme/theme.h"

#include <QImage>
#include <QString>

#include <functional>
#include <optional>
#include <stdexcept>

class QPainter;

namespace poolscope::ui {

constexpr int kSmallestFigureSide = 100;
constexpr int kLargestFigureSide = 16'384;
constexpr qint64 kMostFigurePixels = 100'000'000;

/// A figure is laid out in units, in which text is as large as in the window at 100%.
struct FigureStyle {
    Theme theme = Theme::light();
    QSizeF size{1280, 0}; ///< A height of 0 asks for as much as the content needs.
    double zoom = 1.25;   ///< Pixels for each unit. A PDF has 96 pixels to the inch.

    /// Exactly that many pixels, with type in proportion.
    static FigureStyle ofPixels(QSize pixels, const Theme& theme);
};

struct Figure {
    QSizeF size;
    double zoom = 1;
    QString title;
    /// Paints everything from (0, 0) to `size`, the background too. SVG ignores clipping, so it must not rely on that.
    std::function<void(QPainter&)> paint;

    QSize pixels(double scale = 1) const { return (size * zoom * scale).toSize(); }
};

/// A figure is too large, or could not be written. `what()` is a whole sentence for the user.
class FigureError : public std::runtime_error {
public:
    explicit FigureError(const QString& message) : std::runtime_error(message.toStdString()) {}
};

/// "light", "dark" or "print", in any case.
std::optional<Theme> themeNamed(const QString& name);

/// Reads "1920x1080". Throws FigureError if it is no such size, or outside the limits.
QSize parseFigureSize(const QString& text);

/// Whether the path ends in .png, .svg or .pdf, in any case.
bool isFigurePath(const QString& path);

// These may run on any thread on which `paint` may. They throw FigureError.

QImage toImage(const Figure& figure, double scale = 1);
QByteArray toSvg(const Figure& figure);
QByteArray toPdf(const Figure& figure);

/// In the format of the path's ending. If it fails, an older file stays as it was. Only PNG heeds `scale`.
void saveFigure(const Figure& figure, const QString& path, double scale = 1);

/// An image, and SVG for the programs that take it.
struct Clipping {
    QImage image;
    QByteArray svg;
};

Clipping toClipping(const Figure& figure, double scale = 1);
/// Only on the window's thread.
void copyToClipboard(const Clipping& clipping);

} // namespace poolscope::ui
