#pragma once

#include <QDialog>

#include <functional>

class QLabel;

namespace poolscope::ui {

class Session;

/// Edits what makes a scenario a lesson: its title, description, question and answer, as one step of the history.
class AboutDialog : public QDialog {
    Q_OBJECT

public:
    /// Opens one, if the document can be edited. It deletes itself when closed.
    static void edit(Session& session, QWidget* window);

    void accept() override;

private:
    struct Field {
        std::string key;
        QString before;
        std::function<QString()> typed;
    };

    AboutDialog(Session& session, QWidget* window);

    Session& session_;
    std::vector<Field> fields_;
    QLabel* refusal_;
};

} // namespace poolscope::ui
