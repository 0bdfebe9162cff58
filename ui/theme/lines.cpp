#include "ui/theme/lines.h"

#include <QCache>
#include <QCoreApplication>
#include <QPainter>
#include <QTextLayout>

namespace poolscope::ui {
namespace {

using ShapedLines = QCache<std::pair<QFont, QString>, QTextLayout>;

ShapedLines& shapedLines() {
    static ShapedLines* const lines = [] {
        constexpr int kMostLines = 500;
        // Fonts must go before the application does.
        qAddPostRoutine([] { shapedLines().clear(); });
        return new ShapedLines(kMostLines);
    }();
    return *lines;
}

/// Lasts until the next call.
QTextLine shapedLine(const QString& text, const QFont& font) {
    const std::pair key(font, text);
    QTextLayout* layout = shapedLines().object(key);
    if (layout == nullptr) {
        layout = new QTextLayout(QString(text).replace('\n', ' ').replace('\t', ' '), font);
        QTextOption option(Qt::AlignLeft | Qt::AlignAbsolute);
        option.setFlags(QTextOption::IncludeTrailingSpaces);
        layout->setTextOption(option);
        layout->setCacheEnabled(true);
        layout->beginLayout();
        layout->createLine();
        layout->endLayout();
        shapedLines().insert(key, layout);
    }
    return layout->lineAt(0);
}

} // namespace

int widthOfLine(const QString& text, const QFont& font) {
    return qRound(shapedLine(text, font).horizontalAdvance());
}

void writeLine(QPainter& painter, const QRect& box, const QString& text, Qt::Alignment alignment,
               Qt::TextElideMode elision) {
    const QFontMetrics metrics = painter.fontMetrics();
    QTextLine line = shapedLine(text, painter.font());
    if (qRound(line.horizontalAdvance()) > box.width()) {
        line = shapedLine(metrics.elidedText(text, elision, box.width()), painter.font());
    }
    const int spare = box.width() - qRound(line.horizontalAdvance());
    const int indent = alignment.testFlag(Qt::AlignRight)     ? spare
                       : alignment.testFlag(Qt::AlignHCenter) ? spare / 2
                                                              : 0;
    const int baseline = box.top() + (box.height() - metrics.height()) / 2 + metrics.ascent();
    line.draw(&painter, QPointF(box.left() + indent, baseline - line.ascent()));
}

} // namespace poolscope::ui
