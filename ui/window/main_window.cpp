#include "ui/window/main_window.h"

#include "ui/panels/details_panel.h"
#include "ui/panels/settings_panel.h"
#include "ui/session/lessons.h"
#include "ui/source/source_page.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"
#include "ui/window/banner.h"
#include "ui/window/centre.h"
#include "ui/window/documents.h"
#include "ui/window/gallery.h"
#include "ui/window/keyboard.h"
#include "ui/window/run_controls.h"
#include "ui/window/toast.h"
#include "ui/window/variant_bar.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QFileInfo>
#include <QLineEdit>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QSplitter>

namespace poolscope::ui {
namespace {

void applyRememberedTheme() {
    // Until the user has chosen, the desktop's own palette tells which they prefer.
    static const bool desktopIsDark = QApplication::palette().window().color().lightness() < 128;
    const bool dark = QSettings().value("window/dark", desktopIsDark).toBool();
    Appearance::instance().setTheme(dark ? Theme::dark() : Theme::light());
}

QString droppedFile(const QDropEvent* event) {
    return event->mimeData()->urls().value(0).toLocalFile();
}

} // namespace

MainWindow::MainWindow() {
    applyRememberedTheme();
    settings_ = new SettingsPanel(session_);
    centre_ = new Centre(session_);
    details_ = new DetailsPanel(session_);
    documents_ = new Documents(*this, centre_->question());
    makeMenus();
    new TabOrder(this);

    columns_ = new QSplitter;
    columns_->addWidget(settings_);
    columns_->addWidget(centre_);
    columns_->addWidget(details_);
    columns_->setStretchFactor(1, 1);
    columns_->setChildrenCollapsible(false);
    setCentralWidget(new QWidget);
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    topBar_ = makeTopBar();
    column->addWidget(topBar_);
    column->addWidget(hairline());
    column->addWidget(columns_, 1);
    toast_ = new Toast(this);

    MainWindow::addPage(centre_->currentTitle(), {});
    installTimeline(*this);
    installEditors(*this);
    installAnswers(*this);
    installExchange(*this);
    MainWindow::addPage(tr("Source"), [this] { return new SourcePage(session_); });
    restoreLayout();
    finishMenus();
    setAcceptDrops(true);
    centre_->focusPage();

    connect(&session_, &Session::statusChanged, this, &MainWindow::showTitle);
    connect(&session_, &Session::statusChanged, this, &MainWindow::showMistake);
    connect(&session_, &Session::editRefused, this, &MainWindow::notify);
    connect(&session_, &Session::opened, this, [this] {
        showPanels();
        if (session_.error()) {
            showPage(tr("Source"));
        }
    });
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget* /*from*/, QWidget* to) {
        if (qobject_cast<QLineEdit*>(to) && to->window() == this) {
            to->installEventFilter(this);
        }
    });
    showTitle();
}

MainWindow::~MainWindow() {
    // The views refer to the session, which as a member would otherwise go before them.
    session_.blockSignals(true);
    session_.focus().blockSignals(true);
    disconnect(qApp, nullptr, this, nullptr);
    if (QWidget* focused = focusWidget()) {
        focused->blockSignals(true);
    }
    hide();
    while (!children().isEmpty() && children().back() != layout()) {
        delete children().back();
    }
}

QWidget* MainWindow::makeTopBar() {
    QPushButton* lessonsButton = button(tr("Lessons"));
    lessonsButton->setObjectName("lessons");
    connect(lessonsButton, &QPushButton::clicked, this, &MainWindow::chooseLesson);
    title_ = new ElidedLabel({}, Tone::Normal, 15, QFont::DemiBold);
    title_->setObjectName("title");
    title_->setMaximumWidth(380);
    title_->setContentsMargins(6, 0, 2, 0);
    // Beside the menus, where its coming and going moves nothing.
    edited_ = plainLabel({}, Tone::Muted, 12);
    edited_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    edited_->setContentsMargins(0, 0, 8, 0);
    edited_->setFixedWidth(320);
    menuBar()->setCornerWidget(edited_);
    edited_->setObjectName("edited");
    variants_ = new VariantBar(session_);
    besideVariants_ = new QHBoxLayout;
    topRight_ = new QHBoxLayout;
    export_ = button(tr("Export"));
    export_->setMenu(menus_.at(Menu::Export));

    auto* bar = new QWidget;
    auto* line = new QHBoxLayout(bar);
    line->setContentsMargins(12, 1, 12, 8);
    line->setSpacing(8);
    line->addWidget(lessonsButton);
    line->addWidget(title_);
    line->addSpacing(8);
    line->addWidget(variants_);
    line->addLayout(besideVariants_);
    line->addStretch(1);

    line->addWidget(new RunControls(session_, menus_.at(Menu::Run)));
    line->addWidget(export_);
    line->addLayout(topRight_);
    return bar;
}

void MainWindow::open(const QString& what) {
    documents_->open(pathOfScenario(what));
}

void MainWindow::place(Slot slot, QWidget* widget) {
    switch (slot) {
    case Slot::Timeline: return centre_->setTimeline(widget);
    case Slot::BesideVariants: return besideVariants_->addWidget(widget);
    case Slot::TopRight: return topRight_->addWidget(widget);
    case Slot::AboveRequest: return details_->addAbove(widget);
    case Slot::BelowRequest: return details_->addBelow(widget);
    }
}

void MainWindow::addPage(const QString& title, std::function<QWidget*()> make) {
    if (make) {
        centre_->addPage(title, std::move(make));
    }
    auto* action = new QAction(plainCaption(title), this);
    if (++pageCount_ < 10) {
        action->setShortcut(QKeySequence(QString("Ctrl+%1").arg(pageCount_)));
    }
    menus_.at(Menu::View)->insertAction(afterPages_, action);
    connect(&session_, &Session::opened, action, [this, action] { action->setEnabled(session_.hasDocument()); });
    connect(action, &QAction::triggered, this, [this, title] { showPage(title)->setFocus(Qt::ShortcutFocusReason); });
}

QWidget* MainWindow::showPage(const QString& title) {
    return centre_->showPage(title);
}

void MainWindow::addOpener(std::function<bool(const QString& path)> open) {
    documents_->addOpener(std::move(open));
}

bool MainWindow::mayReplaceDocument() {
    return documents_->mayReplace();
}

void MainWindow::notify(const QString& message) {
    toast_->say(message);
}

void MainWindow::chooseLesson() {
    if (!gallery_ || gallery_->parentWidget() != frontWindow(this)) {
        delete gallery_;
        gallery_ = new Gallery(frontWindow(this));
        connect(gallery_, &Gallery::chosen, this, [this](const QString& path) {
            documents_->open(path);
            if (centre_->currentTitle() == tr("Graph") && session_.scenario() && session_.scenario()->graphs.empty()) {
                showPage({});
            }
        });
    }
    gallery_->select(session_.source());
    gallery_->open();
}

void MainWindow::showTitle() {
    const bool modified = session_.isModified();
    title_->setText(session_.title());
    edited_->setText(!modified             ? QString()
                     : session_.isLesson() ? tr("Unsaved copy of the lesson")
                                           : tr("Unsaved changes"));
    const QString document = session_.path().isEmpty() ? session_.title() : QFileInfo(session_.path()).fileName();
    // Qt reads [*] as the place of the mark, and a pair of them as the text itself.
    setWindowTitle(QString(document).replace("[*]", "[*][*]") + "[*] – Poolscope");
    setWindowModified(modified);
}

void MainWindow::showMistake() {
    const std::optional<InputError>& error = session_.error();
    if (!error) {
        centre_->mistake().say({});
        return;
    }
    const Place where = error->place();
    QString message = qs(error->what());
    if (where.line > 0) {
        message = tr("Line %1, column %2: %3").arg(where.line).arg(where.column).arg(message);
    }
    if (const auto& shown = session_.recording()->scenario) {
        const bool named = !session_.file() && !shown->title.empty();
        message += (message.endsWith('.') || message.endsWith('?') ? " " : ". ") +
                   (named ? tr("Below is the last good run, of “%1”.").arg(qs(shown->title))
                          : tr("Below is the last good run."));
    }
    std::vector<Banner::Choice> choices;
    if (where.line > 0) {
        choices.push_back(
            {tr("Go there"), [this, where] { static_cast<SourcePage*>(showPage(tr("Source")))->goTo(where); }});
    }
    centre_->mistake().say(message, choices);
}

void MainWindow::restoreLayout() {
    const QSettings settings;
    if (!restoreGeometry(settings.value("window/geometry").toByteArray())) {
        resize(QSize(1600, 960).boundedTo(screen()->availableSize()).expandedTo({1280, 680}));
    }
    if (!columns_->restoreState(settings.value("window/columns").toByteArray())) {
        const int right = width() >= 1500 ? 320 : 296;
        columns_->setSizes({264, width() - 264 - right, right});
    }
    centre_->splitter().restoreState(settings.value("window/centre").toByteArray());
    showPanels();
}

void MainWindow::showPanels() {
    const QSettings settings;
    const bool isTrace = !session_.hasDocument() && !session_.name().isEmpty();
    settings_->setVisible(settings.value("window/settings", true).toBool() && !isTrace);
    details_->setVisible(settings.value("window/details", true).toBool());
}

void MainWindow::rememberLayout() const {
    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    if (!settings_->isHidden() && !details_->isHidden()) {
        settings.setValue("window/columns", columns_->saveState());
    }
    settings.setValue("window/centre", centre_->splitter().saveState());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(documents_->mayReplace());
    if (event->isAccepted()) {
        session_.stop();
        rememberLayout();
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(event).isEmpty()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    // Later, so that the program it came from does not wait on a question asked here.
    QTimer::singleShot(0, this, [this, path = droppedFile(event)] { documents_->open(path); });
}

bool MainWindow::eventFilter(QObject* watched, QEvent* event) {
    // A field keeps the undo keys only while something is being typed in it. Otherwise they are the document's.
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        const auto* field = qobject_cast<QLineEdit*>(watched);
        return field && !(field->isModified() && field->isUndoAvailable()) &&
               (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo));
    }
    return false;
}

} // namespace poolscope::ui
