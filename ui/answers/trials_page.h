// What the Sweep and Tune pages share: a job that runs trials, a line on how it goes, and the results as a chart or
// tables, whose points open their runs.
#pragma once

#include "engine/answers/sweep.h"
#include "ui/charts/chart.h"

#include <QWidget>

class QBoxLayout;
class QComboBox;
class QLabel;
class QPushButton;
class QStackedWidget;
class QTimer;

namespace poolscope::ui {

class ChartView;
class Job;
class Session;
class TablesView;
class Workbench;

class TrialsPage : public QWidget {
    Q_OBJECT

public:
    bool isRunning() const;
    virtual const Sweep& sweep() const = 0;

protected:
    /// `verb` is on the button that starts the work, and `hint` stands where the results will.
    TrialsPage(Workbench& workbench, const QString& name, const QString& verb, QString hint);

    virtual void offerSettings(bool afresh) = 0;
    /// Throws InputError for what is wrong in the controls.
    virtual void start() = 0;
    virtual void forget() = 0;
    virtual Chart chart(Metric metric, const std::string& load) const = 0;
    virtual std::vector<Table> tables() const = 0;

    void showEvent(QShowEvent* event) override;
    /// Starts, or says why not.
    void attempt();
    /// Call it just before the job starts.
    std::shared_ptr<Progress> begin();
    void say(const QString& text, bool isProblem = false);
    void showResults();
    void showFigure(Metric metric, const std::string& load);
    /// Makes the overlay the current variant, in place of the one that the page opened last.
    /// `then` is called once it is.
    void open(const Trial& trial, const std::function<void()>& then = {});

    Session& session() const { return session_; }
    Job* job() const { return job_; }
    /// The line of controls, which ends with the button.
    QBoxLayout* controls() const { return controls_; }
    /// The line that holds the results.
    QBoxLayout* body() const { return body_; }
    const std::string& opened() const { return opened_; }
    /// Whether the results are of the document as it is.
    bool isCurrent() const;

private:
    void addViewControls(Workbench& workbench, const QString& name, QBoxLayout* line);
    void followScenario();
    void reset();
    void showActivity();
    void showProgress();
    std::vector<Chart> charts() const;
    void openTrial(int trial);

    Session& session_;
    QString verb_;
    QString hint_;
    Job* job_;
    QTimer* ticker_;
    QPushButton* start_;
    QComboBox* metric_;
    QComboBox* load_;
    QComboBox* view_;
    QWidget* export_ = nullptr;
    QLabel* status_;
    QBoxLayout* controls_ = nullptr;
    QBoxLayout* body_;
    QStackedWidget* stack_;
    QLabel* empty_;
    ChartView* chart_;
    TablesView* tables_;

    std::shared_ptr<Progress> progress_;
    std::int64_t drawn_ = 0; ///< How many trials were done when the chart was last drawn.
    std::string triedText_;  ///< The document as the results know it.
    std::string opened_;
    bool isOpening_ = false;
};

} // namespace poolscope::ui
