#pragma once

#include "ui/source/code_edit.h"

#include <QTimer>

class QSyntaxHighlighter;

namespace poolscope::ui {

class Session;

/// The document's YAML, in step with the session both ways.
class SourcePage : public CodeEdit {
    Q_OBJECT

public:
    explicit SourcePage(Session& session);

    void goTo(Place place);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void fetch();
    void fill();
    void typed();
    void commit();

    Session& session_;
    QSyntaxHighlighter* highlighter_;
    /// Runs while typing has not reached the session. A long text is read again only when the keys rest.
    QTimer pending_;
    QTimer rest_;
    /// Runs while a long document is put in, piece by piece.
    QTimer filling_;
    QString unfilled_;
    /// Where the cursor goes once all is in.
    std::optional<Place> wanted_;
    bool syncing_ = false;
    bool newDocument_ = true;
};

} // namespace poolscope::ui
