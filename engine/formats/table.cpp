#include "engine/formats/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace poolscope {
namespace {

using Cells = std::vector<std::string>;

/// In a terminal's columns, of which a Chinese character takes two. A longer cell is not lined up.
std::size_t shownWidth(const std::string& text) {
    constexpr std::size_t kWidest = 60;
    return kWidest - (fmt::formatted_size("{:<{}}", text, kWidest) - text.size());
}

std::string alignedRows(const Table& table) {
    std::vector<Cells> lines{table.header};
    lines.append_range(table.rows);
    std::vector<std::size_t> widths;
    for (Cells& line : lines) {
        widths.resize(std::max(widths.size(), line.size()));
        for (std::size_t column = 0; column < line.size(); ++column) {
            line[column] = printable(line[column]);
            widths[column] = std::max(widths[column], shownWidth(line[column]));
        }
    }
    std::string text;
    for (const Cells& line : lines) {
        for (int column = 0; column < std::ssize(line); ++column) {
            text += column < table.nameColumns ? fmt::format("  {:<{}}", line[column], widths[column])
                                               : fmt::format("  {:>{}}", line[column], widths[column]);
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += line.empty() ? "" : "\n";
    }
    return text;
}

std::string markdownText(std::string_view text) {
    std::string escaped;
    for (const char letter : printable(text)) {
        // At the start of a line, more signs have a meaning.
        const bool isMarkup = std::string_view("\\`*_[]<>|&~#$!@").contains(letter) ||
                              (escaped.empty() && (letter == '-' || letter == '+' || letter == '='));
        escaped += isMarkup ? "\\" : "";
        escaped += letter;
    }
    return escaped;
}

std::string markdownRow(const Cells& cells) {
    std::string line = "|";
    for (const std::string& cell : cells) {
        line += " " + markdownText(cell) + " |";
    }
    return line + "\n";
}

bool isPlainNumber(std::string_view text) {
    double number = 0;
    return text.find_first_not_of("-.0123456789") == std::string_view::npos &&
           std::from_chars(text.data(), text.data() + text.size(), number).ptr == text.data() + text.size();
}

} // namespace

std::string printable(std::string_view text) {
    std::string shown(text);
    std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' ' || letter == 0x7f; }, ' ');
    return shown;
}

std::string toText(const std::vector<Table>& tables) {
    std::string text;
    for (const Table& table : tables) {
        if (table.rows.empty() && table.notes.empty()) {
            continue;
        }
        text += text.empty() ? "" : "\n";
        text += table.title.empty() ? "" : printable(table.title) + "\n";
        text += table.rows.empty() ? "" : alignedRows(table);
        for (const std::string& note : table.notes) {
            text += "  " + printable(note) + "\n";
        }
    }
    return text;
}

std::string toMarkdown(const std::vector<Table>& tables) {
    std::string text;
    for (const Table& table : tables) {
        if (table.rows.empty() && table.notes.empty()) {
            continue;
        }
        text += table.title.empty() ? "" : "## " + markdownText(table.title) + "\n\n";
        if (!table.rows.empty()) {
            text += markdownRow(table.header) + "|";
            for (int column = 0; column < std::ssize(table.header); ++column) {
                text += column < table.nameColumns ? " --- |" : " ---: |";
            }
            text += "\n";
            for (const Cells& row : table.rows) {
                text += markdownRow(row);
            }
            text += "\n";
        }
        for (const std::string& note : table.notes) {
            text += markdownText(note) + "\n\n";
        }
    }
    return text.substr(0, text.size() - 1);
}

std::string csvText(std::string_view text) {
    const bool isFormula = text.find_first_of("=+-@\t\r") == 0;
    const bool needsQuotes = text.find_first_of(",;\"\r\n\t") != std::string_view::npos;
    std::string cell = std::string(needsQuotes ? "\"" : "") + (isFormula ? "'" : "");
    for (const char letter : text) {
        cell.append(letter == '"' ? 2 : 1, letter);
    }
    return needsQuotes ? cell + '"' : cell;
}

std::string toCsv(const Table& table) {
    std::string text;
    const auto add = [&](const Cells& cells) {
        for (int column = 0; column < std::ssize(cells); ++column) {
            text += column > 0 ? "," : "";
            text +=
                column >= table.nameColumns && isPlainNumber(cells[column]) ? cells[column] : csvText(cells[column]);
        }
        text += "\n";
    };
    add(table.header);
    std::ranges::for_each(table.rows, add);
    return text;
}

} // namespace poolscope
