#include "ui/window/gallery.h"

#include "engine/scenario/scenario_file.h"
#include "ui/session/lessons.h"
#include "ui/session/text_file.h"
#include "ui/theme/lines.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"
#include "ui/timeline/picture.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTextDocument>
#include <QTextLayout>

namespace poolscope::ui {
namespace {

constexpr QSize kThumbnail(248, 104);
constexpr QSize kLessonCell(284, 212);
constexpr int kPathRole = Qt::UserRole;
constexpr int kBlurbRole = Qt::UserRole + 1;

ScenarioFile lessonFile(const QString& path) {
    return ScenarioFile::parse(TextFile::read(path).text());
}

QString withoutMarkup(const std::string& markdown) {
    QTextDocument document;
    document.setMarkdown(qs(markdown));
    return document.toPlainText().simplified();
}

/// Wraps `text` into `box`, and ends it in an ellipsis if it goes on.
void drawParagraph(QPainter* painter, const QRect& box, const QString& text) {
    const QFontMetrics metrics = painter->fontMetrics();
    const int spacing = metrics.height() + 1;
    QTextLayout layout(text, painter->font());
    layout.beginLayout();
    for (int top = box.top(); top + spacing <= box.bottom() + 1; top += spacing) {
        QTextLine line = layout.createLine();
        if (!line.isValid()) {
            break;
        }
        line.setLineWidth(box.width());
        const bool last = top + 2 * spacing > box.bottom() + 1;
        painter->drawText(box.left(), top + metrics.ascent(),
                          last ? metrics.elidedText(text.mid(line.textStart()), Qt::ElideRight, box.width())
                               : text.mid(line.textStart(), line.textLength()));
    }
    layout.endLayout();
}

class LessonTile : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override {
        return kLessonCell;
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Theme& theme = currentTheme();
        const bool current = option.state.testFlag(QStyle::State_Selected);
        const QRect card = option.rect.adjusted(6, 6, -6, -6);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(current || option.state.testFlag(QStyle::State_MouseOver) ? QPen(theme.accent, current ? 2 : 1)
                                                                                  : QPen(theme.line));
        painter->setBrush(theme.surface);
        painter->drawRoundedRect(QRectF(card).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
        const QRect picture(card.topLeft() + QPoint(12, 12), kThumbnail);
        if (const auto image = index.data(Qt::DecorationRole).value<QImage>(); image.isNull()) {
            painter->fillRect(picture, theme.panel);
        } else {
            painter->drawImage(picture, image);
        }
        const QRect title(picture.left(), picture.bottom() + 8, picture.width(), 20);
        painter->setFont(Theme::font(13, QFont::DemiBold));
        painter->setPen(theme.text);
        writeLine(*painter, title, index.data().toString());
        painter->setFont(Theme::font(12));
        painter->setPen(theme.muted);
        drawParagraph(painter, QRect(title.bottomLeft() + QPoint(0, 3), QPoint(title.right(), card.bottom() - 4)),
                      index.data(kBlurbRole).toString());
        painter->restore();
    }
};

} // namespace

Gallery::Gallery(QWidget* window) : QDialog(window), list_(new QListWidget) {
    setWindowTitle(tr("Lessons"));
    list_->setAccessibleName(tr("Lessons"));
    list_->setItemDelegate(new LessonTile(list_));
    list_->setViewMode(QListView::IconMode);
    list_->setMovement(QListView::Static);
    list_->setResizeMode(QListView::Adjust);
    list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    list_->setFrameShape(QFrame::NoFrame);
    list_->viewport()->setAutoFillBackground(false);
    list_->viewport()->setAttribute(Qt::WA_Hover);
    list_->viewport()->setCursor(Qt::PointingHandCursor);
    for (const Lesson& lesson : lessons()) {
        const Scenario scenario = lessonFile(lesson.path).build();
        auto* item = new QListWidgetItem(QString("%1. %2").arg(list_->count() + 1).arg(qs(scenario.title)));
        item->setData(kPathRole, lesson.path);
        item->setData(kBlurbRole, withoutMarkup(scenario.description));
        item->setToolTip(plainTip(withoutMarkup(scenario.question)));
        list_->addItem(item);
    }
    list_->setCurrentRow(0);
    QLabel* heading = plainLabel(tr("Lessons"), Tone::Normal, 20, QFont::DemiBold);
    QLabel* advice = paragraph(
        tr("Each asks a question. Predict the answer, then switch variants and move the sliders."), Tone::Muted);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(16, 16, 6, 8);
    for (QLabel* label : {heading, advice}) {
        label->setIndent(6);
        column->addWidget(label);
    }
    column->addWidget(list_);

    const auto choose = [this](const QListWidgetItem* item) {
        if (isVisible()) {
            accept();
            emit chosen(item->data(kPathRole).toString());
        }
    };
    connect(list_, &QListWidget::itemClicked, this, choose);
    connect(list_, &QListWidget::itemActivated, this, choose);
    connect(&Appearance::instance(), &Appearance::changed, this, [this] { drawn_ = false; });
    const int across = std::clamp((window->width() - 60) / kLessonCell.width(), 2, 5);
    resize(across * kLessonCell.width() + 40, window->height() - 80);
}

void Gallery::select(const QString& path) {
    for (int row = 0; row < list_->count(); ++row) {
        if (list_->item(row)->data(kPathRole) == path) {
            list_->setCurrentRow(row);
        }
    }
}

void Gallery::showEvent(QShowEvent* event) {
    QDialog::showEvent(event);
    if (!std::exchange(drawn_, true)) {
        drawThumbnails();
    }
}

void Gallery::drawThumbnails() {
    const auto drawAll = [this, theme = currentTheme(), scale = devicePixelRatioF()](RunControl& control) {
        int row = 0;
        for (const Lesson& lesson : lessons()) {
            if (control.stop) {
                break;
            }
            const auto scenario = std::make_shared<const Scenario>(lessonFile(lesson.path).build());
            const QImage image = timelineThumbnail(record(scenario, {.control = &control}), kThumbnail, theme, scale);
            drawing_.post(control, [this, row, image] { list_->item(row)->setData(Qt::DecorationRole, image); });
            ++row;
        }
        return row;
    };
    drawing_.start(drawAll, [](int /*drawn*/) {});
}

} // namespace poolscope::ui
