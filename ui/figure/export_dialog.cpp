#include "ui/figure/export_dialog.h"

#include "ui/session/job.h"
#include "ui/theme/text.h"
#include "ui/theme/widgets.h"
#include "ui/window/workbench.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QPainter>
#include <QRegularExpression>
#include <QScreen>
#include <QSettings>
#include <QSpinBox>

namespace poolscope::ui {
namespace {

enum SizeChoice : std::uint8_t { FitContent, Slide, PaperColumn, PaperPage, CustomSize };

constexpr auto kFolderSetting = "export/folder";

constexpr double pixelsIn(double millimetres) {
    return millimetres / 25.4 * 96;
}

QComboBox* namedChoice(const char* name, const QStringList& items) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->addItems(items);
    return box;
}

QString settingOf(const QComboBox* choice) {
    return "export/" + choice->objectName();
}

QSpinBox* pixelField(const QString& name, int value) {
    auto* field = new QSpinBox;
    field->setRange(kSmallestFigureSide, kLargestFigureSide);
    field->setValue(value);
    field->setKeyboardTracking(false);
    field->setAccessibleName(name);
    return field;
}

} // namespace

QString asFileName(const QString& text) {
    return text.trimmed().left(60).replace(QRegularExpression(R"([/\\:*?"<>|\s]+)"), "-");
}

class FigurePreview : public QWidget {
public:
    FigurePreview() {
        setMinimumSize(520, 380);
        setAccessibleName(ExportDialog::tr("Preview"));
    }

    /// At which the figure's image fills the room.
    double scaleFor(const Figure& figure) const {
        const QSizeF room = QSizeF(size() - QSize(4, 4)).boundedTo(figure.size * 1.5);
        return figure.size.scaled(room, Qt::KeepAspectRatio).width() * devicePixelRatioF() /
               (figure.size.width() * figure.zoom);
    }

    void display(QImage image) {
        image_ = std::move(image);
        image_.setDevicePixelRatio(devicePixelRatioF());
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QRect place({}, image_.deviceIndependentSize().toSize());
        place.moveCenter(rect().center());
        QPainter painter(this);
        painter.fillRect(place.adjusted(-1, -1, 1, 1), currentTheme().border);
        painter.drawImage(place.topLeft(), image_);
    }

private:
    QImage image_;
};

ExportDialog::ExportDialog(QString name, Maker make, QWidget* parent)
    : QDialog(parent), name_(std::move(name)), make_(std::move(make)), preview_(new FigurePreview),
      painter_(new Job(this)), side_(new QWidget), options_(new QFormLayout),
      format_(namedChoice("format", {"PNG", "SVG", "PDF"})),
      size_(namedChoice("size", {tr("Fit the content"), tr("Slide, 16:9"), tr("Paper, one column"),
                                 tr("Paper, two columns"), tr("Custom")})),
      custom_(new QWidget), width_(pixelField(tr("Width in pixels"), 1600)),
      height_(pixelField(tr("Height in pixels"), 900)), scale_(new QDoubleSpinBox),
      theme_(namedChoice("theme", {tr("Light"), tr("Dark"), tr("Print")})), status_(paragraph({}, Tone::Muted, 12)) {
    setWindowTitle(tr("Export picture"));
    auto* close = button(tr("Close"));
    auto* copier = button(tr("&Copy"));
    auto* save = button(tr("&Save…"));
    copier->setObjectName("copy");
    status_->setObjectName("status");
    auto* buttons = new QHBoxLayout;
    for (QPushButton* each : {close, copier, save}) {
        each->setAutoDefault(each == save);
        buttons->addWidget(each);
    }
    side_->setFixedWidth(290);
    auto* column = new QVBoxLayout(side_);
    column->setContentsMargins(8, 0, 0, 0);
    addStyleChoices();
    column->addLayout(options_, 1);
    column->addWidget(status_);
    column->addLayout(buttons);
    auto* layout = new QHBoxLayout(this);
    layout->addWidget(preview_, 1);
    layout->addWidget(side_);
    save->setDefault(true);
    resize(QSize(1180, 660).boundedTo(screen()->availableSize() - QSize(40, 70)));

    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(copier, &QPushButton::clicked, this, &ExportDialog::copy);
    connect(save, &QPushButton::clicked, this, &ExportDialog::chooseFile);
    connect(painter_, &Job::failed, this, [this](const InputError& error) {
        setBusy({});
        showStatus(qs(error.what()), true);
    });
}

void ExportDialog::addStyleChoices() {
    auto* sides = new QHBoxLayout(custom_);
    sides->setContentsMargins({});
    sides->addWidget(width_, 1);
    sides->addWidget(plainLabel("×"));
    sides->addWidget(height_, 1);
    scale_->setObjectName("scale");
    scale_->setRange(0.25, 16);
    scale_->setSingleStep(0.5);
    scale_->setValue(1);
    scale_->setSuffix(" ×");
    scale_->setKeyboardTracking(false);
    theme_->setCurrentIndex(static_cast<int>(currentTheme().kind));

    options_->addRow(tr("&Format"), format_);
    options_->addRow(tr("Si&ze"), size_);
    options_->addRow(tr("Pixels"), custom_);
    options_->addRow(tr("Sc&ale"), scale_);
    options_->addRow(tr("&Theme"), theme_);

    // Print wants some 400 dots to the inch.
    connect(size_, &QComboBox::currentIndexChanged, this,
            [this](int choice) { scale_->setValue(choice == PaperColumn || choice == PaperPage ? 4 : 1); });
    for (QComboBox* box : {format_, size_, theme_}) {
        // Slides come in sets, so the last picture's choices hold for the next.
        const int last = QSettings().value(settingOf(box), box->currentIndex()).toInt();
        box->setCurrentIndex(std::clamp(last, 0, box->count() - 1));
        connect(box, &QComboBox::currentIndexChanged, this, &ExportDialog::refresh);
    }
    for (QSpinBox* field : {width_, height_}) {
        connect(field, &QSpinBox::valueChanged, this, &ExportDialog::refresh);
    }
    connect(scale_, &QDoubleSpinBox::valueChanged, this, &ExportDialog::refresh);
}

FigureStyle ExportDialog::chosenStyle() const {
    const Theme theme = std::array{Theme::light(), Theme::dark(), Theme::print()}.at(theme_->currentIndex());
    switch (size_->currentIndex()) {
    case Slide: return FigureStyle::ofPixels({1920, 1080}, theme);
    case PaperColumn: return {theme, {420, 0}, pixelsIn(85) / 420};
    case PaperPage: return {theme, {860, 0}, pixelsIn(175) / 860};
    case CustomSize: return FigureStyle::ofPixels({width_->value(), height_->value()}, theme);
    default: return {.theme = theme};
    }
}

double ExportDialog::chosenScale() const {
    return scale_->value();
}

void ExportDialog::refresh() {
    const bool raster = format_->currentText() == "PNG";
    options_->setRowVisible(custom_, size_->currentIndex() == CustomSize);
    options_->setRowVisible(scale_, raster);
    figure_ = make_(chosenStyle());
    drawPreview();
    const QSize pixels = figure_.pixels(chosenScale());
    const QSize millimetres = (figure_.size * figure_.zoom / pixelsIn(1)).toSize();
    showStatus(raster ? tr("%1 × %2 pixels").arg(pixels.width()).arg(pixels.height())
                      : tr("%1 × %2 mm, with real text").arg(millimetres.width()).arg(millimetres.height()),
               false);
}

void ExportDialog::showEvent(QShowEvent* event) {
    refresh();
    QDialog::showEvent(event);
}

void ExportDialog::resizeEvent(QResizeEvent* event) {
    QDialog::resizeEvent(event);
    drawPreview();
}

void ExportDialog::drawPreview() {
    if (figure_.paint && !busy_) {
        painter_->start(
            [figure = figure_, scale = preview_->scaleFor(figure_)](RunControl&) { return toImage(figure, scale); },
            [this](QImage image) { preview_->display(std::move(image)); });
    }
}

void ExportDialog::chooseFile() {
    const QString ending = format_->currentText().toLower();
    QFileDialog chooser(this, tr("Save picture"), QSettings().value(kFolderSetting).toString(),
                        tr("%1 picture (*.%2)").arg(format_->currentText(), ending));
    chooser.setAcceptMode(QFileDialog::AcceptSave);
    chooser.setDefaultSuffix(ending);
    chooser.selectFile(asFileName(name_) + "." + ending);
    const int answer = chooser.exec();
    // Replacing a file closes two dialogs at once, and a window manager may then give the keys to nobody.
    activateWindow();
    if (answer == QDialog::Accepted) {
        QSettings().setValue(kFolderSetting, chooser.directory().absolutePath());
        saveTo(chooser.selectedFiles().value(0));
    }
}

void ExportDialog::saveTo(const QString& path) {
    setBusy(tr("Saving…"));
    const auto write = [figure = figure_, path, scale = chosenScale()](RunControl&) {
        saveFigure(figure, path, scale);
        return path;
    };
    painter_->start(write, [this](const QString& written) {
        rememberChoices();
        if (auto* workbench = dynamic_cast<Workbench*>(parentWidget() ? parentWidget()->window() : nullptr)) {
            workbench->notify(tr("Saved %1").arg(QDir::toNativeSeparators(written)));
        }
        accept();
        if (parentWidget()) {
            parentWidget()->activateWindow();
        }
    });
}

void ExportDialog::copy() {
    setBusy(tr("Copying…"));
    painter_->start([figure = figure_, scale = chosenScale()](RunControl&) { return toClipping(figure, scale); },
                    [this](const Clipping& clipping) {
                        copyToClipboard(clipping);
                        rememberChoices();
                        setBusy({});
                        showStatus(tr("Copied to the clipboard."), false);
                    });
}

void ExportDialog::rememberChoices() const {
    for (const QComboBox* box : {format_, size_, theme_}) {
        QSettings().setValue(settingOf(box), box->currentIndex());
    }
}

void ExportDialog::setBusy(const QString& text) {
    busy_ = !text.isEmpty();
    side_->setDisabled(busy_);
    showStatus(text, false);
    if (!busy_ && side_->focusWidget()) {
        side_->focusWidget()->setFocus();
    }
}

void ExportDialog::reject() {
    if (!busy_) {
        QDialog::reject();
    }
}

void ExportDialog::showStatus(const QString& text, bool problem) {
    status_->setText(text);
    setTone(status_, problem ? Tone::Alarm : Tone::Muted);
}

} // namespace poolscope::ui
