// A scenario's file, which is written back the way it was found: same encoding, same line ends.
#pragma once

#include <QByteArray>
#include <QString>

#include <string>
#include <vector>

namespace poolscope::ui {

class TextFile {
public:
    TextFile() = default;
    /// Throws InputError.
    explicit TextFile(QByteArray bytes);

    /// Throws InputError.
    static TextFile read(const QString& path);

    /// UTF-8 with \n line ends.
    const std::string& text() const { return text_; }
    const QByteArray& bytes() const { return bytes_; }
    /// Other text in this file's manner. Lines before the first change and after the last keep their own ends.
    TextFile withText(const std::string& text) const;

private:
    QByteArray bytes_;
    std::string text_;
    /// How each line ends.
    std::vector<std::string_view> ends_;
};

} // namespace poolscope::ui
