// Lets an SVG carry the letters that it uses, for viewers that lack its font.
#pragma once

#include <QFont>
#include <QString>

namespace poolscope::ui {

/// A TrueType file with the shapes that `font` gives `letters`, which are sorted and unique.
QByteArray fontOfLetters(QFont font, const QString& letters);

/// Qt's SVG with a font for each weight of its text. An installed Inter still comes first, so the text can be edited.
QString withFonts(QString svg);

} // namespace poolscope::ui
