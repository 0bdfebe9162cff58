#include "ui/session/text_file.h"

#include "engine/scenario/document.h"
#include "engine/scenario/encoding.h"

#include <QFileInfo>
#include <QStringEncoder>

#include <algorithm>

namespace poolscope::ui {

TextFile::TextFile(QByteArray bytes) : bytes_(std::move(bytes)) {
    const std::string raw = decodeText({bytes_.constData(), static_cast<std::size_t>(bytes_.size())});
    text_.reserve(raw.size());
    for (std::size_t at = 0; at < raw.size(); ++at) {
        if (raw[at] == '\r' || raw[at] == '\n') {
            ends_.emplace_back(raw[at] == '\n' ? "\n" : raw[at + 1] == '\n' ? "\r\n" : "\r");
            at += ends_.back().size() - 1;
        }
        text_ += raw[at] == '\r' ? '\n' : raw[at];
    }
}

TextFile TextFile::read(const QString& path) {
    const QFileInfo info(path);
    if (info.exists() && !info.isFile()) {
        throw InputError(info.isDir() ? "It is a folder." : "It is not an ordinary file.");
    }
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw InputError(file.errorString().toStdString() + ".");
    }
    // One byte more than is allowed is enough to be refused.
    return TextFile(file.read(std::min<qint64>(file.size(), kLargestFile) + 1));
}

TextFile TextFile::withText(const std::string& text) const {
    if (text == text_) {
        return *this;
    }
    const auto change = std::ranges::mismatch(text, text_).in1;
    const auto linesBefore = static_cast<std::size_t>(std::count(text.begin(), change, '\n'));
    auto linesLeft = static_cast<std::size_t>(std::ranges::count(text, '\n'));
    TextFile next;
    next.text_ = text;
    for (const char byte : text) {
        if (byte != '\n') {
            next.bytes_ += byte;
            continue;
        }
        // From the change on, lines are counted from the file's end.
        const std::size_t line = next.ends_.size();
        const std::size_t old = line < linesBefore ? line : ends_.size() - std::min(linesLeft, ends_.size());
        next.ends_.push_back(ends_.empty() ? "\n" : ends_[old]);
        next.bytes_.append(QByteArrayView(next.ends_.back()));
        --linesLeft;
    }
    if (const auto marked = QStringConverter::encodingForData(bytes_)) {
        next.bytes_ = QStringEncoder(*marked, QStringConverter::Flag::WriteBom)(QString::fromUtf8(next.bytes_));
    }
    return next;
}

} // namespace poolscope::ui
