// "Copy as": a pool as Spring Boot YAML or Java, with what the target cannot express.
#pragma once

#include "engine/spring/snippets.h"

#include <QDialog>

#include <memory>
#include <optional>

class QButtonGroup;
class QComboBox;
class QLabel;
class QPlainTextEdit;

namespace poolscope::ui {

class Session;

/// Accepting it puts the text on the clipboard.
class CopyDialog : public QDialog {
    Q_OBJECT

public:
    /// Whether the current variant has a pool, or sizes that came from Spring.
    static bool hasSomething(const Session& session);
    /// Opens one on the current variant, or says that there is nothing to copy.
    static void offer(Session& session, QWidget* parent, const std::string& pool = {});

    void accept() override;

private:
    CopyDialog(const Session& session, QWidget* parent, const std::string& pool);

    void refresh();

    std::shared_ptr<const Scenario> scenario_;
    std::optional<spring::Snippet> changedKeys_;
    QComboBox* pools_;
    QButtonGroup* targets_;
    QPlainTextEdit* preview_;
    QLabel* caveats_;
    QString text_;
};

} // namespace poolscope::ui
