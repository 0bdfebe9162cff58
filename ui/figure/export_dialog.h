#pragma once

#include "ui/figure/figure.h"

#include <QDialog>

class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QSpinBox;

namespace poolscope::ui {

class FigurePreview;
class Job;

/// Short, and without what some file system forbids.
QString asFileName(const QString& text);

/// Previews a figure in a chosen size and theme, and saves or copies it.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    using Maker = std::function<Figure(const FigureStyle&)>;

    /// `name` is the file's suggested name, without an ending. `make` is first called when the dialog is shown.
    ExportDialog(QString name, Maker make, QWidget* parent = nullptr);

    /// For the caller's own options. Call `refresh` when one changes.
    QFormLayout* options() const { return options_; }
    void refresh();

    /// As now chosen. It is the caller's own, since the preview may be painting the dialog's.
    Figure figure() const { return make_(chosenStyle()); }
    /// Accepts the dialog once the file is written, or else shows why it is not.
    void saveTo(const QString& path);
    /// Not while a file is being written.
    void reject() override;

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void addStyleChoices();
    FigureStyle chosenStyle() const;
    double chosenScale() const;
    void chooseFile();
    void showStatus(const QString& text, bool problem);
    void drawPreview();
    void copy();
    /// Says what is under way, and takes no further orders. An empty text ends that.
    void setBusy(const QString& text);
    void rememberChoices() const;

    QString name_;
    Maker make_;
    Figure figure_;
    FigurePreview* preview_;
    /// Does all the painting, since a figure can be painted by only one thread at a time.
    Job* painter_;
    bool busy_ = false;
    QWidget* side_;
    QFormLayout* options_;
    QComboBox* format_;
    QComboBox* size_;
    QWidget* custom_;
    QSpinBox* width_;
    QSpinBox* height_;
    QDoubleSpinBox* scale_;
    QComboBox* theme_;
    QLabel* status_;
};

} // namespace poolscope::ui
