#pragma once

#include "ui/answers/trials_page.h"

namespace poolscope::ui {

class AxisField;

/// Runs the scenario with each value of one or two settings.
class SweepPage : public TrialsPage {
    Q_OBJECT

public:
    explicit SweepPage(Workbench& workbench);

    const Sweep& sweep() const override { return sweep_; }

private:
    /// The choices that only the second setting has.
    enum Second { Nothing, Variants };

    void offerSettings(bool afresh) override;
    void start() override;
    void forget() override;
    Chart chart(Metric metric, const std::string& load) const override;
    std::vector<Table> tables() const override;
    std::vector<Axis> axes() const;
    void finish(std::int64_t done, Table table);

    AxisField* first_;
    AxisField* second_;
    QPushButton* classic_;
    Sweep sweep_;
    std::optional<Table> table_; ///< Once the sweep has ended. A long one takes too long to make on this thread.
};

} // namespace poolscope::ui
