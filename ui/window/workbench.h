// The places in the window where a feature can put itself. Features know this, and not each other or the window.
#pragma once

#include <functional>

class QMenu;
class QString;
class QWidget;

namespace poolscope::ui {

class Session;

class Workbench {
public:
    enum class Menu { File, Import, Export, Edit, View, Run, Help };
    enum class Slot {
        Timeline,       ///< The centre, always in view.
        BesideVariants, ///< In the top bar.
        TopRight,
        AboveRequest, ///< In the right panel.
        BelowRequest,
    };

    virtual ~Workbench() = default;

    virtual Session& session() = 0;
    virtual QWidget* window() = 0;
    virtual QMenu* menu(Menu menu) = 0;
    virtual void place(Slot slot, QWidget* widget) = 0;
    /// Adds a tab that splits the centre with the timeline. The page is made when it is first shown.
    virtual void addPage(const QString& title, std::function<QWidget*()> make) = 0;
    virtual QWidget* showPage(const QString& title) = 0;
    /// Offers each file that is opened or dropped to `open` before it is read as a scenario. True takes it.
    virtual void addOpener(std::function<bool(const QString& path)> open) = 0;
    /// Opens the gallery, above whichever window has the keyboard.
    virtual void chooseLesson() = 0;
    /// Asks about unsaved changes, if there are any. False if the user wants to stay.
    virtual bool mayReplaceDocument() = 0;
    /// Shows a line of plain text without interrupting.
    virtual void notify(const QString& message) = 0;
};

// The window calls these in this order.
void installTimeline(Workbench& workbench);
void installEditors(Workbench& workbench);
void installAnswers(Workbench& workbench);
void installExchange(Workbench& workbench);

} // namespace poolscope::ui
