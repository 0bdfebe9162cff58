#pragma once

#include "ui/answers/stacked_timelines.h"

#include <QSet>

class QComboBox;
class QLabel;
class QMenu;
class QPushButton;
class QTimer;

namespace poolscope::ui {

class ChartView;
class Job;
class Session;
class TablesView;
class Workbench;

/// The document's variants, other files and the last run on real threads, side by side.
class ComparePage : public QWidget {
    Q_OBJECT

public:
    explicit ComparePage(Workbench& workbench);

    void addFile(const QString& path);
    bool isUpToDate() const;
    const Comparison& comparison() const { return comparison_; }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    struct Results {
        Comparison comparison;
        NamedRecordings runs;
        std::vector<Table> tables;
        Chart latencies;
    };

    struct RealRun {
        Trial trial;
        std::shared_ptr<const Recording> recording;
    };

    std::vector<Trial> candidates() const;
    void fillRunsMenu();
    void noteRealRun();
    void reset();
    void schedule();
    void compare();
    void showResults(Results results);
    void pinBaseline();

    Workbench& workbench_;
    Session& session_;
    Job* job_;
    QTimer* soon_;
    QTimer* ticker_;
    QMenu* runsMenu_;
    QComboBox* baseline_;
    QPushButton* pin_;
    QPushButton* stop_;
    QLabel* status_;
    QWidget* export_ = nullptr;
    StackedTimelines* timelines_;
    TablesView* tables_;
    ChartView* latencies_;

    std::vector<Trial> otherFiles_;
    std::optional<RealRun> real_;
    QSet<QString> leftOut_;
    Comparison comparison_;
    std::shared_ptr<Progress> progress_;
    bool isStale_ = true;
};

} // namespace poolscope::ui
