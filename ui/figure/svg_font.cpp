#include "ui/figure/svg_font.h"

#include "ui/theme/theme.h"

#include <QFontMetricsF>
#include <QPainterPath>
#include <QRegularExpression>
#include <QXmlStreamReader>
#include <QtEndian>

#include <bit>
#include <map>
#include <set>

namespace poolscope::ui {
namespace {

constexpr int kEm = 1024;
constexpr int kAscent = 992;
constexpr int kDescent = 248;
/// Curves become lines that are within half a pixel at this size.
constexpr int kTracedSize = 256;
/// The table of characters has a 16-bit length.
constexpr int kMostLetters = 4000;
constexpr auto kCarriedFamily = "Poolscope Figure";

/// Every field of a TrueType file is one or two big-endian 16-bit words.
QByteArray fontWords(const QList<qsizetype>& values) {
    QByteArray bytes;
    for (const qsizetype value : values) {
        bytes.append(static_cast<char>(value >> 8)).append(static_cast<char>(value));
    }
    return bytes;
}

QByteArray fontLong(qsizetype value) {
    return fontWords({value >> 16, value});
}

/// What a binary search over `count` records of `size` bytes is told in advance.
QByteArray searchHints(qsizetype count, int size) {
    const auto floor = std::bit_floor(static_cast<unsigned>(count));
    return fontWords({qsizetype{floor} * size, std::countr_zero(floor), (count - floor) * size});
}

struct TracedLetter {
    QByteArray record;
    QRect box;
    qsizetype points = 0;
    qsizetype contours = 0;
};

TracedLetter traceLetter(const QFont& font, QChar letter) {
    QPainterPath path;
    path.addText(0, 0, font, letter);
    const QTransform toUnits = QTransform::fromScale(1.0 * kEm / kTracedSize, -1.0 * kEm / kTracedSize);
    QPolygon points;
    QList<qsizetype> ends;
    for (const QPolygonF& contour : path.toSubpathPolygons()) {
        points += toUnits.map(contour).toPolygon();
        ends << points.size() - 1;
    }
    if (points.isEmpty()) {
        return {};
    }
    QList<qsizetype> across;
    QList<qsizetype> up;
    QPoint last;
    for (const QPoint point : points) {
        across << point.x() - last.x();
        up << point.y() - last.y();
        last = point;
    }
    const QRect box = points.boundingRect();
    const QByteArray onTheCurve(points.size(), 1);
    return {fontWords({ends.size(), box.left(), box.top(), box.right(), box.bottom()}) + fontWords(ends) +
                fontWords({0}) + onTheCurve + fontWords(across) + fontWords(up) + QByteArray(points.size() % 2, 0),
            box, points.size(), ends.size()};
}

/// Format 4, with a segment for each letter. Glyph 0 is the missing one.
QByteArray characterMap(const QString& letters) {
    QList<qsizetype> codes;
    QList<qsizetype> deltas;
    for (const QChar letter : letters) {
        codes << letter.unicode();
        deltas << codes.size() - letter.unicode();
    }
    codes << 0xffff;
    deltas << 1;
    const qsizetype count = codes.size();
    return fontWords({0, 1, 3, 1, 0, 12, 4, 16 + 8 * count, 0, 2 * count}) + searchHints(count, 2) + fontWords(codes) +
           fontWords({0}) + fontWords(codes) + fontWords(deltas) + QByteArray(2 * count, 0);
}

/// The family, the full name and the PostScript name, all alike.
QByteArray fontNames() {
    QList<qsizetype> name;
    const QString family = QString(kCarriedFamily).remove(' ');
    for (const QChar letter : family) {
        name << letter.unicode();
    }
    QByteArray table = fontWords({0, 3, 6 + 3 * 12});
    for (const int id : {1, 4, 6}) {
        table += fontWords({3, 1, 0x409, id, 2 * name.size(), 0});
    }
    return table + fontWords(name);
}

QByteArray fontFile(const std::map<QByteArray, QByteArray>& tables) {
    const auto count = std::ssize(tables);
    QByteArray directory = fontWords({1, 0, count}) + searchHints(count, 16);
    QByteArray body;
    for (const auto& [tag, table] : tables) {
        const QByteArray padded = table + QByteArray(-table.size() & 3, 0);
        quint32 sum = 0;
        for (qsizetype at = 0; at < padded.size(); at += 4) {
            sum += qFromBigEndian<quint32>(padded.constData() + at);
        }
        directory += tag + fontLong(sum) + fontLong(12 + 16 * count + body.size()) + fontLong(table.size());
        body += padded;
    }
    return directory + body;
}

/// Letters that join or combine need rules that only their own fonts have.
bool standsAlone(QChar letter) {
    static const std::set scripts{QChar::Script_Common,   QChar::Script_Latin,   QChar::Script_Greek,
                                  QChar::Script_Cyrillic, QChar::Script_Han,     QChar::Script_Hangul,
                                  QChar::Script_Hiragana, QChar::Script_Katakana};
    return letter.isPrint() && !letter.isMark() && scripts.contains(letter.script());
}

} // namespace

QByteArray fontOfLetters(QFont font, const QString& letters) {
    font.setPixelSize(kTracedSize);
    font.setHintingPreference(QFont::PreferNoHinting);
    QByteArray glyphs;
    QByteArray offsets = fontLong(0) + fontLong(0);
    QByteArray metrics = fontWords({kEm / 2, 0});
    TracedLetter most;
    qsizetype widest = kEm / 2;
    for (const QChar letter : letters) {
        const TracedLetter traced = traceLetter(font, letter);
        const qsizetype advance = qRound(QFontMetricsF(font).horizontalAdvance(letter) * kEm / kTracedSize);
        glyphs += traced.record;
        offsets += fontLong(glyphs.size());
        metrics += fontWords({advance, traced.box.left()});
        widest = std::max(widest, advance);
        most = {
            {}, most.box | traced.box, std::max(most.points, traced.points), std::max(most.contours, traced.contours)};
    }
    const qsizetype count = letters.size() + 1;
    const QRect& box = most.box;
    const auto zeros = [](int words) { return QByteArray(qsizetype{2} * words, 0); };
    // The fields are those of the OpenType specification's tables, in order.
    return fontFile({{"OS/2", fontWords({1, kEm / 2, font.weight(), 5}) + zeros(27) +
                                  fontWords({0x40, letters.front().unicode(), letters.back().unicode(), kAscent,
                                             -kDescent, 0, kAscent, kDescent, 0, 1, 0, 0})},
                     {"cmap", characterMap(letters)},
                     {"glyf", glyphs},
                     {"head", fontWords({1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, kEm}) + zeros(8) +
                                  fontWords({box.left(), box.top(), box.right(), box.bottom(), 0, 8, 2, 1, 0})},
                     {"hhea", fontWords({1, 0, kAscent, -kDescent, 0, widest, box.left(), 0, box.right(), 1}) +
                                  zeros(7) + fontWords({count})},
                     {"hmtx", metrics},
                     {"loca", offsets},
                     {"maxp", fontWords({1, 0, count, most.points, most.contours, 0, 0, 1}) + zeros(8)},
                     {"name", fontNames()},
                     {"post", fontWords({3}) + zeros(15)}});
}

QString withFonts(QString svg) {
    std::map<int, std::set<QChar>> lettersByWeight;
    for (QXmlStreamReader reader(svg); !reader.atEnd();) {
        if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text") {
            const int weight = reader.attributes().value("font-weight").toInt();
            for (const QChar letter : reader.readElementText()) {
                if (standsAlone(letter) && lettersByWeight[weight].size() < kMostLetters) {
                    lettersByWeight[weight].insert(letter);
                }
            }
        }
    }
    QString faces;
    for (const auto& [weight, letters] : lettersByWeight) {
        const QList<QChar> sorted(letters.begin(), letters.end());
        const QByteArray file =
            fontOfLetters(Theme::font(13, QFont::Weight(weight)), QString(sorted.constData(), sorted.size()));
        faces += QString("@font-face{font-family:'%1';font-weight:%2;src:url(data:font/ttf;base64,%3)}\n")
                     .arg(kCarriedFamily, QString::number(weight), file.toBase64());
    }
    // Qt names one family, and a viewer that lacks it would fall back on a serif.
    static const QRegularExpression family(R"re(font-family="([^"]*)")re");
    svg.replace(family, QString(R"(font-family="\1, %1, Helvetica, Arial, sans-serif")").arg(kCarriedFamily));
    return svg.insert(svg.indexOf("</defs>"), "<style type=\"text/css\">\n" + faces + "</style>\n");
}

} // namespace poolscope::ui
