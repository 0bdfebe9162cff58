#pragma once

#include "ui/answers/sweep_choices.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace poolscope::ui {

/// A setting, chosen or typed as a path, and the values to give it.
class AxisField : public QWidget {
    Q_OBJECT

public:
    AxisField(const QString& name, const QString& valuesName);

    /// Keeps what was chosen, unless it is to start `afresh`. A choice without values shows no field for them.
    void offer(std::vector<SweepChoice> choices, bool afresh);
    /// Leaves the values as they are if it is chosen already.
    void choose(int index);
    /// The index among the choices, or -1 for a path that was typed.
    int chosen() const;
    /// With the values that are in the field.
    SweepChoice choice() const;

signals:
    void submitted();

private:
    void suggestValues();

    std::vector<SweepChoice> choices_;
    QComboBox* setting_;
    QLineEdit* values_;
};

} // namespace poolscope::ui
