// Every control of every page and dialog has a name for a screen reader, and Tab reaches it.
#include "tests/support/suite.h"
#include "tests/support/window.h"

#include <QAccessible>
#include <QPlainTextEdit>
#include <QPointer>
#include <QTabBar>
#include <QTemporaryDir>

namespace poolscope::test {
namespace {

QString placeOf(const QWidget* widget) {
    QStringList parts;
    for (; widget; widget = widget->parentWidget()) {
        parts.prepend(widget->objectName().isEmpty() ? widget->metaObject()->className() : widget->objectName());
    }
    return parts.join('/');
}

/// Those that take the focus, and buttons that fail to. A field's inner parts are the field's, and a label
/// takes it only so that its text can be copied.
QList<QWidget*> controlsOf(QWidget* window) {
    QList<QWidget*> controls = window->findChildren<QWidget*>();
    controls.removeIf([window](const QWidget* widget) {
        const bool operable = widget->focusPolicy() != Qt::NoFocus || qobject_cast<const QAbstractButton*>(widget);
        return !operable || widget->window() != window || !widget->isVisible() || !widget->isEnabled() ||
               widget->focusProxy() || qobject_cast<QLineEdit*>(widget->parent()) || widget->inherits("QLabel");
    });
    return controls;
}

/// In order, from the control that has the focus until one comes again.
QList<QWidget*> tabThrough() {
    QList<QWidget*> reached;
    for (QWidget* now = QApplication::focusWidget(); now && !reached.contains(now); now = QApplication::focusWidget()) {
        reached << now;
        const auto* editor = qobject_cast<QPlainTextEdit*>(now);
        const bool indents = editor && !editor->isReadOnly() && !editor->tabChangesFocus();
        QTest::keyClick(now, indents ? Qt::Key_Escape : Qt::Key_Tab);
    }
    return reached;
}

QStringList faultsOf(QWidget* window) {
    window->activateWindow();
    if (!QTest::qWaitFor([window] { return QApplication::activeWindow() == window; }) || controlsOf(window).isEmpty()) {
        return {"takes no keys: " + placeOf(window)};
    }
    controlsOf(window).front()->setFocus();
    const QList<QWidget*> reached = tabThrough();
    QStringList faults;
    for (QWidget* control : controlsOf(window)) {
        const QString name = QAccessible::queryAccessibleInterface(control)->text(QAccessible::Name);
        // Qt names a list of choices after the chosen one, and a sign such as "+" says nothing.
        const bool needsLabel = control->inherits("QComboBox");
        const auto labels = QAccessible::queryAccessibleInterface(control)->relations(QAccessible::Label);
        if (needsLabel ? control->accessibleName().isEmpty() && labels.isEmpty()
                       : std::ranges::none_of(name, [](QChar sign) { return sign.isLetterOrNumber(); })) {
            faults << "no name: " + placeOf(control);
        }
        // Tab stops at one of a group of choices, and the arrows go to the others.
        const auto* choice = qobject_cast<QAbstractButton*>(control);
        const bool byArrows = choice && (choice->autoExclusive() || choice->group()) &&
                              std::ranges::any_of(reached, [control](const QWidget* other) {
                                  return other->parent() == control->parent();
                              });
        if (!reached.contains(control) && !byArrows) {
            faults << "out of Tab's reach: " + placeOf(control);
        }
    }
    return faults;
}

void chooseAnywhere(QWidget& window, const QString& caption) {
    for (QAction* action : window.findChildren<QAction*>()) {
        if (!action->menu() && action->text().remove('&').contains(caption)) {
            return action->trigger();
        }
    }
    QFAIL(qPrintable("No menu has " + caption));
}

} // namespace

class AccessibilityTest : public QObject {
    Q_OBJECT

private slots:
    void everyPage_data() {
        QTest::addColumn<QString>("lesson");
        for (const char* lesson : {"async-under-load", "task-graphs", "bulkhead", "batching"}) {
            QTest::newRow(lesson) << lesson;
        }
    }

    void everyPage() {
        QFETCH(QString, lesson);
        ShownWindow window(lesson);
        window.click("showRequests");
        auto* tabs = window.part<QTabBar>("pages");
        QStringList faults;
        for (int tab = 0; tab < tabs->count(); ++tab) {
            tabs->setCurrentIndex(tab);
            window.settle();
            faults << faultsOf(&window);
        }
        faults.removeDuplicates();
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join('\n')));
    }

    void everyDialog_data() {
        QTest::addColumn<QString>("command");
        for (const char* command : {"Lessons…", "Title, Question", "Picture of the timeline", "Graph…", "Present",
                                    "Timeline keys", "Pool As", "Rename Variant", ""}) {
            QTest::newRow(*command != 0 ? command : "import") << command;
        }
    }

    void everyDialog() {
        QFETCH(QString, command);
        const QTemporaryDir folder;
        writeFile(folder.filePath("application.properties"), "server.tomcat.threads.max=${THREADS}\n");
        ShownWindow window("task-graphs");
        std::optional<QStringList> faults;
        // From a timer, since some dialogs do not return until they are closed.
        QTimer visitor;
        visitor.callOnTimeout([&] {
            for (const QPointer<QWidget> dialog : QApplication::topLevelWidgets()) {
                if (dialog && dialog != &window && dialog->isVisible() && visitor.isActive()) {
                    visitor.stop();
                    faults = faultsOf(dialog);
                    dialog->close();
                }
            }
        });
        visitor.start(100);
        command.isEmpty() ? window.open(folder.filePath("application.properties")) : chooseAnywhere(window, command);
        QTRY_VERIFY(faults);
        QVERIFY2(faults->isEmpty(), qPrintable(faults->join('\n')));
    }

    void tabGoesThroughTheWindowInReadingOrder() {
        ShownWindow window("task-graphs");
        window.showPage("Graph");
        window.part("lessons")->setFocus();
        QStringList names;
        for (const QWidget* control : tabThrough()) {
            names << control->objectName();
        }
        qsizetype last = -1;
        for (const char* name : {"lessons", "add variant", "run", "present", "reveal", "pages", "addNode", "play"}) {
            QVERIFY2(names.indexOf(name) > last, name);
            last = names.indexOf(name);
        }
    }

    void f6GoesFromPartToPart() {
        ShownWindow window("task-graphs");
        window.press("Ctrl+2");
        QWidget* canvas = window.focusWidget();
        window.press("F6");
        QVERIFY(window.focusWidget()->inherits("poolscope::ui::TimelineView"));
        window.press("Shift+F6");
        QCOMPARE(window.focusWidget(), canvas);
        window.press("Shift+F6");
        window.press("Shift+F6");
        QCOMPARE(window.focusWidget()->objectName(), "lessons");
    }
};

POOLSCOPE_SUITE(AccessibilityTest)

} // namespace poolscope::test

#include "accessibility_test.moc"
