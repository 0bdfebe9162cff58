#include "ui/source/code_edit.h"

#include "ui/session/text_change.h"
#include "ui/theme/theme.h"

#include <QMimeData>
#include <QPainter>
#include <QRegularExpression>
#include <QTextBlock>

namespace poolscope::ui {

CodeEdit::CodeEdit() : gutter_(new QWidget(this)) {
    setFont(Theme::monoFont(12));
    setFrameShape(QFrame::NoFrame);
    setUndoRedoEnabled(false);
    setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    document()->setDocumentMargin(8);
    gutter_->installEventFilter(this);
    connect(this, &CodeEdit::blockCountChanged, this, &CodeEdit::fitGutter);
    connect(this, &CodeEdit::updateRequest, gutter_, qOverload<>(&QWidget::update));
}

QString CodeEdit::source() const {
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
}

int CodeEdit::changeTo(const QString& text) {
    const QString old = source();
    if (old == text) {
        return -1;
    }
    auto [head, tail] = sharedEnds(old, text);
    head -= head > 0 && old[head - 1].isHighSurrogate() ? 1 : 0;
    tail -= tail > 0 && old[old.size() - tail].isLowSurrogate() ? 1 : 0;
    QTextCursor cursor(document());
    cursor.setPosition(static_cast<int>(head));
    cursor.setPosition(static_cast<int>(old.size() - tail), QTextCursor::KeepAnchor);
    cursor.insertText(text.mid(head, text.size() - head - tail));
    return cursor.position();
}

QTextCursor CodeEdit::cursorAt(Place place) const {
    const QTextBlock block = document()->findBlockByNumber(std::clamp(place.line, 1, blockCount()) - 1);
    // Columns count characters, and positions halves of the larger ones.
    const std::u32string before = block.text().toStdU32String().substr(0, std::max(0, place.column - 1));
    QTextCursor cursor(block);
    cursor.setPosition(block.position() + static_cast<int>(QString::fromStdU32String(before).size()));
    return cursor;
}

void CodeEdit::markMistake(const std::optional<InputError>& error) {
    QList<QTextEdit::ExtraSelection> marks;
    mistakeLine_ = error ? std::min(error->place().line, blockCount()) : 0;
    if (mistakeLine_ > 0) {
        QTextEdit::ExtraSelection line{cursorAt(error->place()), {}};
        line.format.setBackground(currentTheme().alarmSoft);
        line.format.setProperty(QTextFormat::FullWidthSelection, true);
        QTextEdit::ExtraSelection word{line.cursor, {}};
        static const QRegularExpression wordEnd(R"([\s,:\]}]|$)");
        const QTextBlock block = word.cursor.block();
        const qsizetype end = block.text().indexOf(wordEnd, word.cursor.positionInBlock() + 1);
        word.cursor.setPosition(block.position() + static_cast<int>(end < 0 ? block.length() - 1 : end),
                                QTextCursor::KeepAnchor);
        word.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        word.format.setUnderlineColor(currentTheme().alarm);
        word.format.setForeground(currentTheme().alarm);
        marks = {line, word};
    }
    setExtraSelections(marks);
    gutter_->update();
}

bool CodeEdit::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)) {
            emit paused();
            return false;
        }
    } else if (event->type() == QEvent::FocusOut) {
        emit paused();
    }
    return QPlainTextEdit::event(event);
}

bool CodeEdit::canInsertFromMimeData(const QMimeData* offered) const {
    // A dropped file is for the window to open.
    return !offered->hasUrls() && QPlainTextEdit::canInsertFromMimeData(offered);
}

void CodeEdit::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key == Qt::Key_Escape) {
        // Tab indents here, so this is the keyboard's way out.
        QWidget::focusNextPrevChild(true); // NOLINT(bugprone-parent-virtual-call)
    } else if (isReadOnly()) {
        QPlainTextEdit::keyPressEvent(event);
    } else if (key == Qt::Key_Tab || key == Qt::Key_Backtab) {
        shiftLines(key == Qt::Key_Tab);
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        emit paused();
        breakLine();
    } else {
        if (key >= Qt::Key_Home && key <= Qt::Key_PageDown) {
            emit paused();
        }
        QPlainTextEdit::keyPressEvent(event);
    }
}

void CodeEdit::mousePressEvent(QMouseEvent* event) {
    emit paused();
    QPlainTextEdit::mousePressEvent(event);
}

void CodeEdit::shiftLines(bool inwards) {
    QTextCursor cursor = textCursor();
    if (inwards && !cursor.hasSelection()) {
        cursor.insertText("  ");
        return;
    }
    const int last = document()->findBlock(std::max(cursor.selectionStart(), cursor.selectionEnd() - 1)).blockNumber();
    cursor.beginEditBlock();
    for (QTextBlock block = document()->findBlock(cursor.selectionStart());
         block.isValid() && block.blockNumber() <= last; block = block.next()) {
        QTextCursor start(block);
        if (!inwards) {
            const int spaces = block.text().startsWith("  ") ? 2 : block.text().startsWith(' ') ? 1 : 0;
            start.movePosition(QTextCursor::Right, QTextCursor::KeepAnchor, spaces);
        }
        start.insertText(inwards ? "  " : "");
    }
    cursor.endEditBlock();
}

void CodeEdit::breakLine() {
    static const QRegularExpression margin("^ *");
    QTextCursor cursor = textCursor();
    const QString before = cursor.block().text().left(cursor.positionInBlock());
    cursor.insertText("\n" + margin.match(before).captured() + (before.endsWith(':') ? "  " : ""));
    setTextCursor(cursor);
}

void CodeEdit::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    fitGutter();
}

void CodeEdit::fitGutter() {
    const int width = 20 + fontMetrics().horizontalAdvance(QString::number(std::max(99, blockCount())));
    setViewportMargins(width, 0, 0, 0);
    gutter_->setGeometry(0, 0, width, height());
}

bool CodeEdit::eventFilter(QObject* watched, QEvent* event) {
    if (watched == gutter_ && event->type() == QEvent::Paint) {
        paintGutter();
        return true;
    }
    return QPlainTextEdit::eventFilter(watched, event);
}

void CodeEdit::paintGutter() {
    const Theme& theme = currentTheme();
    QPainter painter(gutter_);
    painter.fillRect(gutter_->rect(), theme.panel);
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF place = blockBoundingGeometry(block).translated(contentOffset());
        if (place.top() > height()) {
            break;
        }
        const int line = block.blockNumber() + 1;
        const QRectF box(0, place.top(), gutter_->width(), fontMetrics().height());
        if (line == mistakeLine_) {
            painter.fillRect(box, theme.alarm);
        }
        painter.setPen(line == mistakeLine_ ? theme.surface : block == textCursor().block() ? theme.text : theme.hatch);
        painter.drawText(box.adjusted(0, 0, -8, 0), Qt::AlignRight, QString::number(line));
    }
}

} // namespace poolscope::ui
