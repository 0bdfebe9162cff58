// Single lines of plain text, on the window's thread. Qt shapes a line anew to measure it, to shorten it and to draw
// it, which is too slow for what a slider changes. These keep the latest lines shaped.
#pragma once

#include <QRect>

class QFont;
class QPainter;

namespace poolscope::ui {

int widthOfLine(const QString& text, const QFont& font);

/// In the painter's font and pen, and shortened to fit. It is centred from top to bottom.
void writeLine(QPainter& painter, const QRect& box, const QString& text, Qt::Alignment alignment = Qt::AlignLeft,
               Qt::TextElideMode elision = Qt::ElideRight);

} // namespace poolscope::ui
