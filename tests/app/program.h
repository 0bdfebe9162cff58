// Runs the built program as a user does: in an empty folder, with no display.
#pragma once

#include "tests/support/reports.h"

#include <QCoreApplication>
#include <QProcess>
#include <QTemporaryDir>

namespace poolscope::test {

class Shell {
public:
    struct Result {
        int status = -1;
        QString out;
        QString error;

        /// A value of the JSON that was printed, by its dotted path.
        QJsonValue operator[](const QString& path) const {
            return valueAt(QJsonDocument::fromJson(out.toUtf8()).object(), path);
        }
    };

    /// `poolscope` is on the path.
    Result run(const QString& command) const {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("PATH", QCoreApplication::applicationDirPath() + ":" + environment.value("PATH"));
        for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_RUNTIME_DIR"}) {
            environment.remove(variable);
        }
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(folder_.path());
        process.start("bash", {"-c", command});
        process.waitForFinished(-1);
        return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1, process.readAllStandardOutput(),
                process.readAllStandardError()};
    }

    void write(const QString& name, const QByteArray& bytes) const {
        QFile file(folder_.filePath(name));
        if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size()) {
            qFatal("Cannot write %s", qPrintable(name));
        }
    }

    QByteArray read(const QString& name) const {
        QFile file(folder_.filePath(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

private:
    QTemporaryDir folder_;
};

} // namespace poolscope::test
