#pragma once

#include "engine/answers/tune.h"
#include "ui/answers/trials_page.h"

class QLineEdit;

namespace poolscope::ui {

class AxisField;

/// Finds the smallest value of a setting that meets some goals, and leads on to using, confirming and copying it.
class TunePage : public TrialsPage {
    Q_OBJECT

public:
    explicit TunePage(Workbench& workbench);

    const Sweep& sweep() const override { return tuning_.curve; }

private:
    void offerSettings(bool afresh) override;
    void start() override;
    void forget() override;
    Chart chart(Metric metric, const std::string& load) const override;
    std::vector<Table> tables() const override { return tuningTables(tuning_); }
    QWidget* makeAnswer(Workbench& workbench);
    void showAnswer();
    /// Makes the answer the current variant, and calls `then` once it is.
    void use(const std::function<void()>& then);
    void judgeRealRun();

    AxisField* setting_;
    QLineEdit* goals_;
    QLabel* headline_;
    QLabel* detail_;
    QWidget* actions_;
    QWidget* answer_;
    Tuning tuning_;
    std::string pool_; ///< That was tuned, if it was a pool's size.
};

} // namespace poolscope::ui
