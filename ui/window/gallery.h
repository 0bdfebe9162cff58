#pragma once

#include "ui/session/job.h"

#include <QDialog>

class QListWidget;

namespace poolscope::ui {

/// The built-in lessons in teaching order, each with a picture of its run.
class Gallery : public QDialog {
    Q_OBJECT

public:
    explicit Gallery(QWidget* window);

    /// Does nothing if `path` is no lesson's.
    void select(const QString& path);

signals:
    void chosen(const QString& path);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void drawThumbnails();

    QListWidget* list_;
    bool drawn_ = false;
    Job drawing_;
};

} // namespace poolscope::ui
