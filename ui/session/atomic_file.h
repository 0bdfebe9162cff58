// Every file that Poolscope writes appears whole or not at all, so a failed save leaves what was there.
#pragma once

#include "engine/base/input_error.h"

#include <QSaveFile>

namespace poolscope::ui {

/// `what()` is the reason alone, as a sentence.
class WriteError : public InputError {
public:
    explicit WriteError(const QSaveFile& file);

    const QString& path() const { return path_; }

private:
    QString path_;
};

class AtomicFile {
public:
    /// Throws WriteError.
    explicit AtomicFile(const QString& path);

    /// A failure shows in `commit`, so that it cannot break off a run that writes as it goes.
    void write(QByteArrayView bytes);
    qint64 written() const { return file_.pos(); }
    /// Throws WriteError.
    void commit();

private:
    QSaveFile file_;
};

/// Throws WriteError.
void writeAtomically(const QString& path, QByteArrayView bytes);

} // namespace poolscope::ui
