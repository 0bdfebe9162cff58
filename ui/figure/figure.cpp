#include "ui/figure/figure.h"

#include "ui/figure/svg_font.h"
#include "ui/session/atomic_file.h"

#include <QBuffer>
#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMimeData>
#include <QPainter>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>

#include <cmath>

namespace poolscope::ui {
namespace {

constexpr int kPixelsPerInch = 96;

struct FigureWords {
    Q_DECLARE_TR_FUNCTIONS(Figure)
};

void checkPixels(double width, double height) {
    if (std::max(width, height) > kLargestFigureSide || width * height > kMostFigurePixels) {
        throw FigureError(FigureWords::tr("A picture of %1 × %2 pixels is too large. The limit is %3 on a side, and %4 "
                                          "million in all.")
                              .arg(width, 0, 'f', 0)
                              .arg(height, 0, 'f', 0)
                              .arg(kLargestFigureSide)
                              .arg(kMostFigurePixels / 1'000'000));
    }
}

void paintOn(QPaintDevice& device, const Figure& figure, double scale) {
    QPainter painter(&device);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    painter.scale(scale, scale);
    figure.paint(painter);
}

FigureError lackOfMemory() {
    return FigureError(FigureWords::tr("There is not enough memory for a picture this large. Choose a smaller size."));
}

QByteArray toPng(const Figure& figure, double scale) {
    QBuffer buffer;
    if (!toImage(figure, scale).save(&buffer, "PNG")) {
        throw lackOfMemory();
    }
    return buffer.data();
}

void writeFigureFile(const QString& path, const QByteArray& bytes) {
    try {
        writeAtomically(path, bytes);
    } catch (const WriteError& error) {
        throw FigureError(FigureWords::tr("Cannot write %1: %2").arg(path, error.what()));
    }
}

} // namespace

FigureStyle FigureStyle::ofPixels(QSize pixels, const Theme& theme) {
    // Large pictures get larger type, as a slide would. Very small ones shrink it, to hold anything at all.
    const double grown = std::min(pixels.width() / 1280.0, pixels.height() / 720.0);
    const double shrunk = std::min(pixels.width() / 400.0, pixels.height() / 260.0);
    const double zoom = std::max(grown, std::min(shrunk, 1.0));
    return {theme, QSizeF(pixels) / zoom, zoom};
}

std::optional<Theme> themeNamed(const QString& name) {
    const auto index = QStringList{"light", "dark", "print"}.indexOf(name.trimmed().toLower());
    if (index < 0) {
        return std::nullopt;
    }
    return std::array{Theme::light(), Theme::dark(), Theme::print()}.at(index);
}

QSize parseFigureSize(const QString& text) {
    const auto match = QRegularExpression(R"(^\s*([0-9]+)\s*(?:x|X|×)\s*([0-9]+)\s*$)").match(text);
    if (!match.hasMatch()) {
        throw FigureError(FigureWords::tr("\"%1\" is not a size. Write it in pixels, as in 1920x1080.").arg(text));
    }
    const double width = match.captured(1).toDouble();
    const double height = match.captured(2).toDouble();
    checkPixels(width, height);
    if (std::min(width, height) < kSmallestFigureSide) {
        throw FigureError(FigureWords::tr("A picture needs at least %1 pixels on each side.").arg(kSmallestFigureSide));
    }
    return QSizeF(width, height).toSize();
}

bool isFigurePath(const QString& path) {
    return QStringList{"png", "svg", "pdf"}.contains(QFileInfo(path).suffix().toLower());
}

QImage toImage(const Figure& figure, double scale) {
    const QSize pixels = figure.pixels(scale).expandedTo({1, 1});
    checkPixels(pixels.width(), pixels.height());
    QImage image(pixels, QImage::Format_RGB32);
    if (image.isNull()) {
        throw lackOfMemory();
    }
    image.fill(Qt::white);
    paintOn(image, figure, std::max(pixels.width() / figure.size.width(), pixels.height() / figure.size.height()));
    const int dotsPerMetre = qRound(kPixelsPerInch * scale / 0.0254);
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    return image;
}

QByteArray toSvg(const Figure& figure) {
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(kPixelsPerInch);
    generator.setSize(figure.pixels());
    generator.setViewBox(QRectF({}, figure.size));
    // Qt writes the title as it is.
    generator.setTitle(QString(figure.title).remove(QRegularExpression("[\\p{Cc}\\p{Cn}]")).toHtmlEscaped());
    generator.setDescription("Poolscope");
    paintOn(generator, figure, 1);
    return withFonts(QString::fromUtf8(buffer.data())).toUtf8();
}

QByteArray toPdf(const Figure& figure) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(figure.title);
    writer.setCreator("Poolscope");
    writer.setResolution(kPixelsPerInch);
    // Qt rounds a page to whole points, so the drawing is scaled to cover that.
    const QSize points = (figure.size * figure.zoom * 72 / kPixelsPerInch).toSize();
    writer.setPageLayout({QPageSize(points, {}, QPageSize::ExactMatch), QPageLayout::Portrait, QMarginsF()});
    const double cover = std::max(points.width() / figure.size.width(), points.height() / figure.size.height());
    paintOn(writer, figure, cover * kPixelsPerInch / 72);
    return buffer.data();
}

void saveFigure(const Figure& figure, const QString& path, double scale) {
    if (!isFigurePath(path)) {
        throw FigureError(FigureWords::tr("Cannot write %1: a picture's name ends in .png, .svg or .pdf.").arg(path));
    }
    const QString format = QFileInfo(path).suffix().toLower();
    writeFigureFile(path, format == "png" ? toPng(figure, scale) : format == "svg" ? toSvg(figure) : toPdf(figure));
}

Clipping toClipping(const Figure& figure, double scale) {
    return {toImage(figure, scale), toSvg(figure)};
}

void copyToClipboard(const Clipping& clipping) {
    auto* data = new QMimeData;
    data->setImageData(clipping.image);
    data->setData("image/svg+xml", clipping.svg);
    QGuiApplication::clipboard()->setMimeData(data);
}

} // namespace poolscope::ui
