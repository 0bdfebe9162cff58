#include "ui/panels/name_menu.h"

#include "ui/theme/text.h"

#include <QCompleter>
#include <QInputDialog>
#include <QLineEdit>
#include <QMenu>

#include <algorithm>

namespace poolscope::ui {
namespace {

constexpr std::size_t kMostNamesInAMenu = 100;

} // namespace

void fillWithNames(QMenu* menu, const std::vector<std::string>& names,
                   const std::function<void(QMenu*, const std::string&)>& addEntry) {
    for (std::size_t index = 0; index < std::min(names.size(), kMostNamesInAMenu); ++index) {
        addEntry(menu, names[index]);
    }
    if (names.size() <= kMostNamesInAMenu) {
        return;
    }
    // The menu itself may be gone by the time of the answer.
    QWidget* owner = menu->parentWidget();
    auto* another = new QAction(QMenu::tr("Find among all %L1…").arg(names.size()), menu);
    menu->insertAction(menu->actions().constFirst(), another);
    QObject::connect(another, &QAction::triggered, owner, [owner, names, addEntry] {
        QStringList captions(std::ssize(names));
        std::ranges::transform(names, captions.begin(), [](const std::string& name) { return qs(name); });
        auto* dialog = new QInputDialog(owner);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setWindowTitle(QMenu::tr("Find"));
        dialog->setLabelText(QMenu::tr("Name"));
        // Only this makes the dialog's field.
        dialog->setInputMode(QInputDialog::TextInput);
        auto* completer = new QCompleter(captions, dialog);
        completer->setCaseSensitivity(Qt::CaseInsensitive);
        dialog->findChild<QLineEdit*>()->setCompleter(completer);
        QObject::connect(dialog, &QInputDialog::textValueSelected, owner,
                         [owner, captions, addEntry](const QString& name) {
                             auto* found = new QMenu(owner);
                             found->setAttribute(Qt::WA_DeleteOnClose);
                             if (captions.contains(name)) {
                                 addEntry(found, name.toStdString());
                             } else {
                                 found->addAction(QMenu::tr("No such name can be chosen here"))->setEnabled(false);
                             }
                             QAction* entry = found->actions().constFirst();
                             if (entry->isEnabled() && entry->menu() == nullptr) {
                                 entry->trigger();
                                 found->deleteLater();
                             } else {
                                 found->popup(owner->mapToGlobal(QPoint()));
                             }
                         });
        dialog->open();
    });
}

} // namespace poolscope::ui
