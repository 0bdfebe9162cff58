// The left panel: what the scenario is about, its params, and then everything else that can be set.
#pragma once

#include "engine/scenario/path.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QPushButton;
class QScrollArea;

namespace poolscope::ui {

class LessonCard;
class Session;
class SettingGroup;
class SettingRow;

class SettingsPanel : public QWidget {
    Q_OBJECT

public:
    explicit SettingsPanel(Session& session);

    /// Opens the group of a thing such as {"pools", "biz"}, and scrolls to it.
    void reveal(const Path& thing);

protected:
    void leaveEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeFooter();
    void refresh();
    void refreshScope();
    void foldToFit();
    void explain(const SettingRow* row);

    Session& session_;
    QScrollArea* scroll_;
    LessonCard* lesson_;
    QLabel* nothing_;
    QWidget* groupsBox_;
    std::vector<SettingGroup*> groups_;
    std::size_t groupLimit_ = 0;
    QPushButton* moreGroups_;
    QPushButton* add_;
    QWidget* footer_ = nullptr;
    QWidget* scopeBox_ = nullptr;
    QPushButton* allVariants_ = nullptr;
    QPushButton* thisVariant_ = nullptr;
    QLabel* help_ = nullptr;
    bool fresh_ = true;
    bool foldedByUser_ = false;
};

} // namespace poolscope::ui
