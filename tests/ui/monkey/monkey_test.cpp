// Sends random clicks, drags, keys and menu choices to the window. It looks for crashes, leaks and hangs, and so is
// worth most under the sanitizers: see scripts/monkey. POOLSCOPE_MONKEY_SEED and POOLSCOPE_MONKEY_ACTIONS change the
// run. Background jobs end when they will, so a seed repeats the choices, but not always what they meet.
#include "tests/support/suite.h"
#include "tests/support/window.h"
#include "ui/session/lessons.h"

#include <QAbstractSlider>
#include <QDir>
#include <QFileDialog>
#include <QMenuBar>
#include <QScopedValueRollback>
#include <QTemporaryDir>
#include <QThread>
#include <QWindow>

#include <random>

using namespace poolscope;
using namespace poolscope::test;

/// It acts from a timer, so that it goes on inside the event loops of dialogs and menus.
class Monkey : public QObject {
public:
    Monkey(ShownWindow& window, unsigned seed, int actions) : window_(window), random_(seed), left_(actions) {
        schedule();
    }

    bool isDone() const {
        return left_ <= 0 && QApplication::activeModalWidget() == nullptr &&
               QApplication::activePopupWidget() == nullptr;
    }

private:
    int below(qsizetype count) { return static_cast<int>(random_() % count); }

    void schedule() {
        QTimer::singleShot(1, this, [this] {
            schedule();
            // Qt Test handles events in the middle of a click. Only a dialog or menu that it opened is acted on.
            if (const int level = thread()->loopLevel(); level > actingAt_) {
                const QScopedValueRollback acting(actingAt_, level);
                act();
            }
        });
    }

    void act() {
        QWidget* above = QApplication::activePopupWidget() != nullptr ? QApplication::activePopupWidget()
                                                                      : QApplication::activeModalWidget();
        if (auto* chooser = qobject_cast<QFileDialog*>(above)) {
            chooseFile(*chooser);
        } else if (above != nullptr && (left_ <= 0 || below(4) == 0)) {
            above->close();
        } else if (left_ > 0) {
            --left_;
            actOn(above != nullptr ? *above : topWindow(), above == nullptr);
        }
    }

    /// Only ever in its own folder.
    void chooseFile(QFileDialog& chooser) {
        auto* name = chooser.findChild<QLineEdit*>();
        if (name == nullptr || chooser.acceptMode() == QFileDialog::AcceptOpen || chooser.property("tried").toBool()) {
            chooser.reject();
            return;
        }
        chooser.setProperty("tried", true);
        name->setText(folder_.filePath(QString("file%1.%2").arg(left_).arg(QFileInfo(name->text()).suffix())));
        static_cast<QDialog&>(chooser).accept();
    }

    QWidget& topWindow() {
        QWidget* active = QApplication::activeWindow();
        return active != nullptr && active->isVisible() && below(20) > 0 ? *active : window_;
    }

    void actOn(QWidget& top, bool isFree) {
        if (top.windowHandle() == nullptr) {
            return;
        }
        const int kind = below(100);
        if (kind < 35) {
            click(top, placeOn<QAbstractButton>(top));
        } else if (kind < 50) {
            click(top, placeOn<QWidget>(top));
        } else if (kind < 62) {
            drag(top, below(2) == 0 ? placeOn<QAbstractSlider>(top) : placeOn<QWidget>(top));
        } else if (kind < 66) {
            QTest::mouseDClick(top.windowHandle(), Qt::LeftButton, {}, placeOn<QWidget>(top));
        } else if (kind < 88 || !isFree) {
            pressKey(top);
        } else if (kind < 97) {
            chooseFromMenus();
        } else {
            const std::vector<ui::Lesson> lessons = ui::lessons();
            window_.show();
            window_.open(lessons[below(std::ssize(lessons))].name);
        }
    }

    template <class Kind>
    QPoint placeOn(QWidget& top) {
        QList<Kind*> parts = top.findChildren<Kind*>();
        parts.removeIf([&](const Kind* part) { return part->window() != &top || part->visibleRegion().isEmpty(); });
        const QWidget* part = parts.isEmpty() ? &top : parts[below(parts.size())];
        const QRect area = parts.isEmpty() ? top.rect() : part->visibleRegion().boundingRect();
        const int x = below(area.width());
        return part->mapTo(&top, area.topLeft() + QPoint(x, below(area.height())));
    }

    void click(QWidget& top, QPoint place) {
        QTest::mouseClick(top.windowHandle(), below(15) == 0 ? Qt::RightButton : Qt::LeftButton, {}, place);
    }

    void drag(QWidget& top, QPoint place) {
        const QPointer<QWindow> target = top.windowHandle();
        QTest::mousePress(target, Qt::LeftButton, {}, place);
        for (int move = 0; move < 3 && target; ++move) {
            const int across = below(61) - 30;
            QTest::mouseMove(target, place += QPoint(across, below(61) - 30));
        }
        if (target) {
            QTest::mouseRelease(target, Qt::LeftButton, {}, place);
        }
    }

    void pressKey(QWidget& top) {
        static const QStringList keys =
            QString("Tab Tab Shift+Tab Return Return Space Esc Del Backspace Left Right Up Down Home End "
                    "W A S D F . 0 1 5 - Ctrl+Z Ctrl+Z Ctrl+Y Ctrl+A Ctrl+C Ctrl+V")
                .split(' ');
        const QKeyCombination key = QKeySequence(keys[below(keys.size())])[0];
        // QTest::keyClick would go on using a window that the key has closed.
        const QPointer<QWindow> target = top.windowHandle();
        const char letter = QTest::keyToAscii(key.key());
        for (const bool press : {true, false}) {
            if (target) {
                QTest::simulateEvent(target, press, key.key(), key.keyboardModifiers(),
                                     QString::fromLatin1(&letter, letter == 0 ? 0 : 1), false);
            }
        }
    }

    void chooseFromMenus() {
        QList<QAction*> actions = window_.menuBar()->actions();
        QAction* action = nullptr;
        while (!actions.isEmpty()) {
            action = actions[below(actions.size())];
            actions = action->menu() != nullptr ? action->menu()->actions() : QList<QAction*>();
        }
        window_.show();
        action->trigger();
    }

    ShownWindow& window_;
    std::mt19937 random_;
    int left_;
    int actingAt_ = 0; ///< The depth of event loops at which an action is under way.
    QTemporaryDir folder_;
};

class MonkeyTest : public QObject {
    Q_OBJECT

private slots:
    void theWindowSurvives() {
        const int actions = std::max(1000, qEnvironmentVariableIntValue("POOLSCOPE_MONKEY_ACTIONS"));
        QApplication::setQuitOnLastWindowClosed(false);
        ShownWindow window("async-under-load");
        {
            const Monkey monkey(window, qEnvironmentVariableIntValue("POOLSCOPE_MONKEY_SEED"), actions);
            QEventLoop loop;
            QTimer watch;
            watch.callOnTimeout([&] {
                if (monkey.isDone()) {
                    loop.quit();
                }
            });
            watch.start(20);
            loop.exec();
        }
        window.openText("tasks: {t: [io: 70ms]}\nload: {u: {run: t}}");
        QCOMPARE(window.session().recording()->report.elapsed, 70 * kMillisecond);
    }
};

POOLSCOPE_SUITE(MonkeyTest)
#include "monkey_test.moc"
