// Asks for the profiles and the missing values of a Spring file, and shows what would be imported with them.
#pragma once

#include "engine/spring/import.h"
#include "ui/session/job.h"

#include <QDialog>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;

namespace poolscope::ui {

class ImportDialog : public QDialog {
    Q_OBJECT

public:
    /// `first` is what the file gives without any choice.
    ImportDialog(const QString& path, std::shared_ptr<const spring::Configuration> configuration,
                 const spring::Import& first, QWidget* parent);

    const spring::Import& imported() const { return imported_; }
    /// Waits for the result of the latest choice.
    void accept() override;

private:
    void importAgain();
    void present(spring::Import imported);

    QString path_;
    std::shared_ptr<const spring::Configuration> configuration_;
    spring::Import imported_;
    QFormLayout* form_;
    QComboBox* profiles_;
    QString filesOwnProfiles_;
    std::map<std::string, QLineEdit*> definitions_;
    QLabel* outcome_;
    QLabel* warnings_;
    QPushButton* import_;
    bool acceptWhenDone_ = false;
    Job job_;
};

/// "2 pools and 1 resource".
QString describeImport(const spring::Import& imported);

} // namespace poolscope::ui
