#include "ui/exchange/import_dialog.h"

#include "engine/scenario/scenario_file.h"
#include "ui/exchange/progress_job.h"
#include "ui/panels/setting_spec.h"
#include "ui/theme/count_of.h"
#include "ui/theme/text.h"
#include "ui/theme/widgets.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLineEdit>

namespace poolscope::ui {
namespace {

/// So that the dialog fits a small screen. The scenario's comments have every warning.
constexpr std::size_t kMostFields = 8;
constexpr qsizetype kMostListed = 6;
constexpr qsizetype kMostWarnings = 5;

QStringList asStrings(const std::vector<std::string>& texts) {
    QStringList strings;
    std::ranges::transform(texts, std::back_inserter(strings), qs);
    return strings;
}

/// A line for each of the first few pools and resources.
QString sizesIn(const spring::Import& imported) {
    if (imported.pools + imported.resources > 100) {
        return {};
    }
    const Scenario scenario = ScenarioFile::parse(imported.scenario).build();
    QStringList lines;
    const auto add = [&](const std::string& name, const QString& size) {
        lines << QString("\n  •  %1: %2").arg(qs(name).simplified().left(40), size);
    };
    std::ranges::for_each(scenario.pools, [&](const Pool& pool) { add(pool.name, poolSummary(pool)); });
    std::ranges::for_each(scenario.resources, [&](const Resource& resource) {
        add(resource.name, countOf(resource.permits, Noun::Permit));
    });
    return lines.mid(0, kMostListed).join("") + (lines.size() > kMostListed ? "\n  …" : "");
}

} // namespace

ImportDialog::ImportDialog(const QString& path, std::shared_ptr<const spring::Configuration> configuration,
                           const spring::Import& first, QWidget* parent)
    : QDialog(parent), path_(path), configuration_(std::move(configuration)), form_(new QFormLayout),
      profiles_(new QComboBox), outcome_(paragraph()), warnings_(paragraph({}, Tone::Muted, 12)),
      import_(button(tr("Import"), ButtonLook::Primary)) {
    setWindowTitle(tr("Import Spring Settings"));
    profiles_->setEditable(true);
    profiles_->setInsertPolicy(QComboBox::NoInsert);
    profiles_->setAccessibleName(tr("Active profiles"));
    profiles_->setToolTip(tr("Pick one, or type several with commas between them."));
    profiles_->addItems(QStringList("default") + asStrings(first.knownProfiles));
    profiles_->setCurrentText(first.activeProfiles.empty() ? "default" : asStrings(first.activeProfiles).join(", "));
    filesOwnProfiles_ = profiles_->currentText();
    form_->addRow(tr("Active &profiles"), profiles_);
    form_->setRowVisible(profiles_, !first.knownProfiles.empty());
    connect(profiles_, &QComboBox::currentTextChanged, this, &ImportDialog::importAgain);
    connect(&job_, &Job::failed, this, [this](const InputError& error) { present({.failure = error}); });

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(import_, QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &ImportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    outcome_->setObjectName("importOutcome");
    outcome_->setFixedWidth(460);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(20, 18, 20, 16);
    column->setSpacing(12);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addWidget(new ElidedLabel(QFileInfo(path).fileName(), Tone::Normal, 15, QFont::DemiBold));
    column->addLayout(form_);
    column->addWidget(outcome_);
    column->addWidget(warnings_);
    column->addWidget(buttons);
    import_->setDefault(true);
    present(first);
    if (first.knownProfiles.empty() && !first.unknown.empty()) {
        definitions_.at(first.unknown.front())->setFocus();
    }
}

void ImportDialog::importAgain() {
    spring::ImportOptions options;
    if (profiles_->currentText() != filesOwnProfiles_) {
        options.profiles = spring::splitList(profiles_->currentText().toStdString());
    }
    for (const auto& [name, field] : definitions_) {
        if (!field->text().trimmed().isEmpty()) {
            options.definitions[name] = field->text().toStdString();
        }
    }
    job_.start([options, files = configuration_](RunControl&) { return spring::importSettings(*files, options); },
               [this](spring::Import imported) { present(std::move(imported)); });
}

void ImportDialog::present(spring::Import imported) {
    imported_ = std::move(imported);
    for (const std::string& name : imported_.unknown) {
        if (definitions_.size() < kMostFields && !definitions_.contains(name)) {
            auto* field = definitions_[name] = new QLineEdit;
            field->setAccessibleName(qs(name));
            field->setPlaceholderText(tr("its value where the service runs"));
            connect(field, &QLineEdit::textChanged, this, &ImportDialog::importAgain);
            form_->addRow(plainLabel(qs(name).simplified().left(40)), field);
        }
    }
    const std::optional<InputError>& failure = imported_.failure;
    outcome_->setText(failure ? describeFault(path_, *failure)
                              : tr("This gives %1.").arg(describeImport(imported_)) + sizesIn(imported_));
    setTone(outcome_, failure ? Tone::Alarm : Tone::Normal);
    QStringList warnings = asStrings(imported_.warnings);
    warnings.removeIf([&](const QString& warning) { return failure && warning.endsWith(failure->what()); });
    const qsizetype more = warnings.size() - kMostWarnings;
    warnings_->setText(warnings.mid(0, kMostWarnings).join("\n\n") +
                       (more > 0 ? tr("\n\nAnd %1 more.").arg(more) : ""));
    warnings_->setVisible(!warnings.isEmpty());
    import_->setEnabled(!failure);
    if (std::exchange(acceptWhenDone_, false)) {
        accept();
    }
}

void ImportDialog::accept() {
    acceptWhenDone_ = job_.isRunning();
    if (!acceptWhenDone_ && !imported_.failure) {
        QDialog::accept();
    }
}

QString describeImport(const spring::Import& imported) {
    const QString pools = countOf(imported.pools, Noun::Pool);
    const QString resources = countOf(imported.resources, Noun::Resource);
    return imported.resources == 0 ? pools
           : imported.pools == 0   ? resources
                                   : ImportDialog::tr("%1 and %2").arg(pools, resources);
}

} // namespace poolscope::ui
