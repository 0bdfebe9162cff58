#include "ui/exchange/copy_dialog.h"

#include "engine/spring/changed_keys.h"
#include "ui/session/session.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QGuiApplication>
#include <QPlainTextEdit>

namespace poolscope::ui {

namespace {

/// Beside the ids of spring::Target.
constexpr int kChangedKeys = 100;

} // namespace

bool CopyDialog::hasSomething(const Session& session) {
    return session.scenario() &&
           (!session.scenario()->pools.empty() || spring::changedKeys(*session.file(), *session.scenario()));
}

void CopyDialog::offer(Session& session, QWidget* parent, const std::string& pool) {
    if (!hasSomething(session)) {
        emit session.editRefused(tr("This scenario has no pool to copy."));
        return;
    }
    auto* dialog = new CopyDialog(session, parent, pool);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

CopyDialog::CopyDialog(const Session& session, QWidget* parent, const std::string& pool)
    : QDialog(parent), scenario_(session.scenario()), changedKeys_(spring::changedKeys(*session.file(), *scenario_)),
      pools_(new QComboBox), targets_(new QButtonGroup(this)), preview_(new QPlainTextEdit),
      caveats_(paragraph({}, Tone::Alarm)) {
    setWindowTitle(tr("Copy Pool As"));
    pools_->setAccessibleName(tr("Pool"));
    pools_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    pools_->setMinimumContentsLength(12);
    for (const Pool& each : scenario_->pools) {
        pools_->addItem(qs(each.name));
    }
    pools_->setCurrentText(qs(pool));
    auto* choices = new QHBoxLayout;
    choices->setSpacing(6);
    const auto addTarget = [&](int id, const QString& caption) {
        QPushButton* pill = button(caption);
        pill->setCheckable(true);
        pill->setAutoDefault(false);
        pill->setChecked(targets_->buttons().isEmpty());
        targets_->addButton(pill, id);
        choices->addWidget(pill);
    };
    if (changedKeys_) {
        addTarget(kChangedKeys, tr("Changed &keys"));
    }
    if (!scenario_->pools.empty()) {
        addTarget(static_cast<int>(spring::Target::BootYaml), tr("Spring Boot &YAML"));
        addTarget(static_cast<int>(spring::Target::TaskExecutorBean), tr("ThreadPoolTaskExecutor &bean"));
        addTarget(static_cast<int>(spring::Target::ThreadPoolExecutor), tr("ThreadPool&Executor"));
    }
    choices->addStretch(1);
    choices->addWidget(pools_);
    preview_->setAccessibleName(tr("What will be copied"));
    preview_->setReadOnly(true);
    preview_->setTabChangesFocus(true);
    preview_->setFont(Theme::monoFont());
    preview_->setLineWrapMode(QPlainTextEdit::NoWrap);
    caveats_->setObjectName("caveats");

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* copy = button(tr("Copy"), ButtonLook::Primary);
    buttons->addButton(copy, QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &CopyDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(pools_, &QComboBox::currentIndexChanged, this, &CopyDialog::refresh);
    connect(targets_, &QButtonGroup::idToggled, this, &CopyDialog::refresh);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(20, 18, 20, 16);
    column->setSpacing(12);
    column->addLayout(choices);
    column->addWidget(preview_, 1);
    column->addWidget(caveats_);
    column->addWidget(buttons);
    copy->setDefault(true);
    resize(820, 500);
    copy->setFocus();
    refresh();
}

void CopyDialog::refresh() {
    const bool ofOnePool = targets_->checkedId() != kChangedKeys;
    pools_->setVisible(ofOnePool);
    const spring::Snippet snippet = !ofOnePool ? *changedKeys_
                                               : spring::snippetFor(scenario_->pools[pools_->currentIndex()],
                                                                    static_cast<spring::Target>(targets_->checkedId()));
    QStringList caveats;
    std::ranges::transform(snippet.caveats, std::back_inserter(caveats), qs);
    text_ = qs(snippet.text);
    preview_->setPlainText(text_);
    caveats_->setText(caveats.join('\n'));
    caveats_->setVisible(!caveats.isEmpty());
}

void CopyDialog::accept() {
    QGuiApplication::clipboard()->setText(text_);
    QDialog::accept();
}

} // namespace poolscope::ui
