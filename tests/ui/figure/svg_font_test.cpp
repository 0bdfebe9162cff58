#include "tests/support/suite.h"
#include "ui/figure/figure.h"

#include <QPainter>
#include <QPainterPath>
#include <QRawFont>
#include <QRegularExpression>
#include <QTest>

namespace poolscope::test {

class SvgFontTest : public QObject {
    Q_OBJECT

private slots:
    void anSvgCarriesTheLettersOfEachWeight() {
        const QString words = "Pool <g> → 8 µs";
        const auto paint = [&](QPainter& painter) {
            painter.setFont(ui::Theme::font(13, QFont::DemiBold));
            painter.drawText(QPoint(5, 20), words);
            painter.setFont(ui::Theme::font(13));
            painter.drawText(QPoint(5, 40), "x");
        };
        const QString svg = ui::toSvg({{200, 50}, 1, "title", paint});
        QVERIFY(svg.contains("font-weight:400;"));
        const QString encoded = QRegularExpression("font-weight:600;.*?base64,([^)]*)").match(svg).captured(1);
        constexpr int size = 200;
        const QRawFont carried(QByteArray::fromBase64(encoded.toLatin1()), size, QFont::PreferNoHinting);
        QVERIFY(carried.isValid() && !carried.supportsCharacter(QChar('x')));

        QFont original = ui::Theme::font(size, QFont::DemiBold);
        original.setHintingPreference(QFont::PreferNoHinting);
        for (const QChar letter : words) {
            QVERIFY(carried.supportsCharacter(letter));
            const QList<quint32> glyph = carried.glyphIndexesForString(letter);
            QPainterPath wanted;
            wanted.addText(0, 0, original, letter);
            const QRectF box = carried.pathForGlyph(glyph.front()).boundingRect();
            QVERIFY(QLineF(box.topLeft(), wanted.boundingRect().topLeft()).length() < 2);
            QVERIFY(QLineF(box.bottomRight(), wanted.boundingRect().bottomRight()).length() < 2);
            const double advance = carried.advancesForGlyphIndexes(glyph).front().x();
            QVERIFY(std::abs(advance - QFontMetricsF(original).horizontalAdvance(letter)) < 1);
        }
    }
};

POOLSCOPE_SUITE(SvgFontTest)

} // namespace poolscope::test

#include "svg_font_test.moc"
