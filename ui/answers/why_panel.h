#pragma once

#include "engine/analysis/report.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QTimer;

namespace poolscope::ui {

class BreakdownBar;
class FoldHeader;
class Job;
class Session;
class Workbench;

/// One finding with its suggestions, the others folded, and where the requests' time went.
class WhyPanel : public QWidget {
    Q_OBJECT

public:
    explicit WhyPanel(Workbench& workbench);

private:
    QWidget* makeBreakdowns();
    void takeRun();
    void trySuggestions();
    void showFindings();
    QWidget* makeActions(const Finding& finding);
    void showBreakdowns();
    void showEvidence(const Finding& finding);

    Workbench& workbench_;
    Session& session_;
    Job* adviser_;
    QTimer* pause_;
    std::vector<Finding> findings_;
    std::size_t shown_ = 0;
    QLabel* title_;
    QLabel* text_;
    QBoxLayout* cardColumn_;
    QWidget* actions_ = nullptr;
    FoldHeader* more_;
    QWidget* others_;
    QWidget* breakdowns_ = nullptr;
    BreakdownBar* mean_ = nullptr;
    BreakdownBar* slow_ = nullptr;
};

} // namespace poolscope::ui
