#include "ui/session/atomic_file.h"

namespace poolscope::ui {

WriteError::WriteError(const QSaveFile& file)
    : InputError(file.errorString().toStdString() + "."), path_(file.fileName()) {}

AtomicFile::AtomicFile(const QString& path) : file_(path) {
    if (!file_.open(QIODevice::WriteOnly)) {
        throw WriteError(file_);
    }
}

void AtomicFile::write(QByteArrayView bytes) {
    // A disk that fills up takes a part without complaint. Only asking it to take the rest brings the error.
    for (qint64 taken = 0; !bytes.empty() && (taken = file_.write(bytes.data(), bytes.size())) > 0;) {
        bytes = bytes.sliced(taken);
    }
}

void AtomicFile::commit() {
    // Qt 6.4's commit forgets why a write failed, and puts a cut file in place if only the last flush fails.
    if (file_.error() != QSaveFile::NoError || !file_.flush() || !file_.commit()) {
        file_.flush(); // Likewise, only a second flush says why the first fell short.
        throw WriteError(file_);
    }
}

void writeAtomically(const QString& path, QByteArrayView bytes) {
    AtomicFile file(path);
    file.write(bytes);
    file.commit();
}

} // namespace poolscope::ui
