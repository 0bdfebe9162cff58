#include "ui/session/recovery.h"

#include "ui/session/atomic_file.h"
#include "ui/session/session.h"
#include "ui/theme/text.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>

namespace poolscope::ui {
namespace {

constexpr int kDraftMillis = 250;

QDir draftFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/unsaved";
}

QString lockOf(const QString& draft) {
    return draft + ".lock";
}

void writeDraft(const Recovery::Draft& draft, const QString& path) {
    const QJsonObject fields{{"source", draft.source},
                             {"name", draft.name},
                             {"variant", draft.variant},
                             {"text", QString::fromUtf8(draft.text)}};
    writeAtomically(path, QJsonDocument(fields).toJson());
}

} // namespace

Recovery::Recovery(Session& session)
    : session_(session), path_(draftFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json")),
      lock_(lockOf(path_)), writer_(std::make_unique<Job>()) {
    soon_.setSingleShot(true);
    soon_.setInterval(kDraftMillis);
    connect(&soon_, &QTimer::timeout, this, &Recovery::keep);
    connect(&session, &Session::statusChanged, this, [this] {
        if (!soon_.isActive()) {
            soon_.start();
        }
    });
    connect(writer_.get(), &Job::failed, this, [this](const InputError& error) {
        if (!std::exchange(warned_, true)) {
            emit failed(tr("Unsaved work would not survive a crash, because %1 cannot be written. %2")
                            .arg(draftFolder().path(), qs(error.what())));
        }
    });
}

Recovery::~Recovery() {
    writer_.reset();
    QFile::remove(path_);
}

void Recovery::claim() {
    if (!lock_.isLocked()) {
        draftFolder().mkpath(".");
        lock_.tryLock();
    }
}

void Recovery::keep() {
    if (!session_.isModified()) {
        if (lock_.isLocked()) {
            writer_->start([path = path_](RunControl&) { return QFile::remove(path); }, [](bool) {});
        }
        return;
    }
    claim();
    const Draft draft{session_.source(), session_.name(), qs(session_.variant()),
                      QByteArray::fromStdString(session_.text())};
    writer_->start(
        [draft, path = path_](RunControl&) {
            writeDraft(draft, path);
            return true;
        },
        [](bool) {});
}

std::optional<Recovery::Draft> Recovery::findDraft() {
    foundLock_.reset();
    for (const QFileInfo& candidate : draftFolder().entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        auto lock = std::make_unique<QLockFile>(lockOf(candidate.filePath()));
        lock->setStaleLockTime(0); // Only the death of its owner frees a lock, and not its age.
        QFile file(candidate.filePath());
        if (!lock->tryLock() || !file.open(QIODevice::ReadOnly)) {
            continue;
        }
        const QJsonObject fields = QJsonDocument::fromJson(file.readAll()).object();
        if (fields["text"].isString()) {
            foundPath_ = candidate.filePath();
            foundLock_ = std::move(lock);
            return Draft{fields["source"].toString(), fields["name"].toString(), fields["variant"].toString(),
                         fields["text"].toString().toUtf8()};
        }
    }
    return std::nullopt;
}

void Recovery::restore(const Draft& draft) {
    try {
        session_.openFile(draft.source);
        session_.edit(draft.text.toStdString(), tr("Restore unsaved work"));
    } catch (const InputError&) {
        session_.openText(draft.text.toStdString(), draft.name, true);
    }
    session_.setVariant(draft.variant.toStdString());
    // The draft becomes this window's own, so that at no moment is there none.
    claim();
    QFile::remove(path_);
    QFile::rename(foundPath_, path_);
    foundLock_.reset();
}

void Recovery::discardDraft() {
    QFile::remove(foundPath_);
    foundLock_.reset();
}

} // namespace poolscope::ui
