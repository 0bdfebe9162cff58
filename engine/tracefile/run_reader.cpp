#include "engine/tracefile/run_reader.h"

#include "engine/scenario/spelling.h"
#include "engine/tracefile/event.h"
#include "engine/tracefile/limits.h"
#include "engine/tracefile/report_schema.h"

#include <algorithm>

namespace poolscope::tracefile {
namespace {

template <class T>
bool parseScalar(std::string_view text, T& value) {
    if constexpr (std::same_as<T, bool>) {
        value = text == "true";
        return value || text == "false";
    } else if constexpr (std::same_as<T, std::string>) {
        value = text;
        return true;
    } else if constexpr (std::same_as<T, double>) {
        const std::optional<double> number = parseReal(text);
        value = number.value_or(0);
        return number.has_value();
    } else if constexpr (std::is_enum_v<T>) {
        const auto words = wordsOf(value);
        const auto found = std::ranges::find_if(words, [&](const auto& word) { return word.second == text; });
        value = found == words.end() ? value : found->first;
        return found != words.end();
    } else {
        const bool none = !std::same_as<T, int> && text == "null";
        const std::optional<std::int64_t> number = none ? std::numeric_limits<T>::max() : parseInteger(text);
        value = static_cast<T>(number.value_or(0));
        return number && std::in_range<T>(*number);
    }
}

class RunReader {
public:
    explicit RunReader(JsonStream& stream) : stream_(stream) {}

    void read() {
        stream_.readMembers([&](const std::string& key) {
            // A later format may mean anything by its keys.
            if (header_.format > kRunFormat || !(readTable(key) || readHeader(key))) {
                stream_.skipValue();
            }
        });
    }

    /// Throws InputError if the run cannot be brought back.
    void restore(TraceFile& file) && {
        if (header_.format > kRunFormat) {
            throw InputError("it has format " + std::to_string(header_.format) + ", which needs a newer Poolscope.");
        }
        if (stream_.brokeOff() || header_.format < 1) {
            throw InputError(stream_.brokeOff() ? "the file breaks off within it." : "it has no format version.");
        }
        if (fault_) {
            throw InputError(*fault_);
        }
        RunSource source{ScenarioFile::parse(header_.scenario), {header_.variant, header_.sets}};
        Recording recording{std::make_shared<Scenario>(source.file.build(source.overlay)), finishTrace(),
                            std::move(header_.report)};
        if (const std::optional<std::string> inconsistency = findInconsistency(recording)) {
            throw InputError(*inconsistency);
        }
        link(recording.trace);
        updateZoomIndex(recording.trace);
        file.recording = std::move(recording);
        file.source = std::move(source);
    }

private:
    void complain(std::string_view key, const std::string& what) {
        fault_ = fault_.value_or(inQuotes(key) + " " + what + ".");
    }

    template <class T>
    void readValue(std::string_view key, json::value json, T& value) {
        if constexpr (std::is_scalar_v<T> || std::same_as<T, std::string>) {
            readScalar(key, scalarText(json), value);
        } else if constexpr (std::ranges::range<T>) {
            const auto readItem = [&](json::value item) {
                count(sizeof(value.front()));
                readValue(key, item, value.emplace_back());
            };
            if (!forEachItem(json, readItem)) {
                complain(key, "is not a list");
            }
        } else if (!forEachField(json, [&](json::field& member) { readMember(member, value); })) {
            complain(key, "is not an object");
        }
    }

    template <class Record>
    void readMember(json::field& member, Record& record) {
        const std::string_view key = member.unescaped_key();
        fields(record, [&](std::string_view name, auto& field) {
            if (name == key) {
                readValue(name, member.value(), field);
            }
        });
    }

    template <class T>
    void readScalar(std::string_view key, std::string_view text, T& value) {
        if constexpr (std::same_as<T, std::string>) {
            count(text.size());
        }
        if (!parseScalar(text, value)) {
            complain(key, "cannot be " + inQuotes(text));
        }
    }

    bool readHeader(std::string_view key) {
        bool known = false;
        fields(header_, [&](std::string_view name, auto& field) {
            if (name == key) {
                stream_.readValue([&](json::value json) { readValue(name, json, field); });
                known = true;
            }
        });
        return known;
    }

    bool readTable(std::string_view key) {
        const auto into = [&](auto& records) {
            using Record = std::remove_cvref_t<decltype(records[0])>;
            return readRows<Record>(key, [&](const Record& record) { records.push_back(record); });
        };
        const auto each = [&]<class Record>(void (RunReader::*add)(const Record&)) {
            return readRows<Record>(key, [&](const Record& record) { (this->*add)(record); });
        };
        return (key == "groups" && into(trace_.groups)) || (key == "threads" && into(trace_.threads)) ||
               (key == "gauges" && into(trace_.gauges)) || (key == "marks" && into(trace_.marks)) ||
               (key == "requests" && each(&RunReader::addRequest)) || (key == "runs" && each(&RunReader::addRun)) ||
               (key == "slices" && each(&RunReader::addSlice)) || (key == "levels" && each(&RunReader::addLevel));
    }

    template <class Record, class Add>
    bool readRows(std::string_view table, Add add) {
        if (stream_.peek() != '[') {
            complain(table, "is not a list");
            return false;
        }
        std::vector<std::size_t> columns; // For each field; past the last if the file lacks it.
        std::size_t width = 0;
        std::vector<std::string_view> cells;
        stream_.readElements([&](json::array rows) {
            forEachItem(rows, [&](json::value row) {
                cells.clear();
                forEachItem(row, [&](json::value cell) { cells.push_back(scalarText(cell)); });
                Record record;
                if (columns.empty()) {
                    width = cells.size();
                    fields(record, [&](std::string_view name, auto&) {
                        columns.push_back(std::ranges::find(cells, name) - cells.begin());
                    });
                } else if (cells.size() != width || cells.empty()) {
                    complain(table, "has a row of the wrong length");
                } else if (!fault_) {
                    auto column = columns.begin();
                    fields(record, [&](std::string_view name, auto& field) {
                        if (const std::size_t cell = *column++; cell < width) {
                            readScalar(name, cells[cell], field);
                        }
                    });
                    count(std::same_as<Record, SavedSlice> ? sizeof(Slice) : sizeof(Record));
                    add(record);
                }
            });
        });
        return true;
    }

    void addRequest(const Request& request) {
        trace_.requests.add(request);
        trace_.requests.settle(trace_.requests.size() - 1, trace_.blocks);
    }

    void addRun(const SavedRun& saved) {
        trace_.runs.add(saved);
        trace_.runs.settle(trace_.runs.size() - 1, trace_.blocks);
        trace_.waitedFor.push_back(saved.waitedFor);
    }

    void addSlice(const SavedSlice& saved) {
        if (saved.thread >= kMaxSavedThreads || saved.depth < 0 || saved.subject > kMaxSubject) {
            return complain("slices", "has a thread, depth or subject out of range");
        }
        rows_.resize(std::max<std::size_t>(rows_.size(), saved.thread + 1));
        std::vector<Row>& rows = rows_[saved.thread];
        if (saved.depth >= std::ssize(rows)) {
            count((saved.depth + std::size_t{1} - rows.size()) * sizeof(Row));
            rows.resize(saved.depth + 1);
        }
        Slice slice{saved.start, saved.end, saved.run};
        slice.subject = saved.subject;
        slice.activity = saved.activity;
        slice.ending = saved.ending;
        rows[saved.depth].add(slice, trace_.blocks);
    }

    void addLevel(const SavedLevel& saved) {
        if (saved.gauge >= kMaxSavedThreads) {
            return complain("levels", "has a gauge out of range");
        }
        levels_.resize(std::max<std::size_t>(levels_.size(), saved.gauge + 1));
        levels_[saved.gauge].add(saved.level, trace_.blocks);
    }

    void count(std::size_t bytes) {
        bytes_ += bytes;
        if (bytes_ > kMaxSavedRunBytes) {
            throw InputError(pastLimit("the saved run would take more memory than", "800 MB"));
        }
    }

    Trace finishTrace() {
        if (rows_.size() > trace_.threads.size() || levels_.size() > trace_.gauges.size()) {
            throw InputError("a slice or level belongs to a thread or gauge that is not there.");
        }
        for (std::size_t thread = 0; thread < rows_.size(); ++thread) {
            trace_.threads[thread].rows = std::move(rows_[thread]);
        }
        for (std::size_t gauge = 0; gauge < levels_.size(); ++gauge) {
            trace_.gauges[gauge].levels = std::move(levels_[gauge]);
        }
        trace_.names = std::move(header_.names);
        trace_.end = header_.end;
        trace_.cut = header_.cut;
        return std::move(trace_);
    }

    /// Makes the lists that follow from the records, and so are not saved.
    static void link(Trace& trace) {
        for (Id thread = 0; thread < trace.threads.size(); ++thread) {
            trace.groups[trace.threads[thread].group].threads.push_back(thread);
        }
        std::vector<Id> latest(trace.requests.size(), kNoId);
        for (Id run = 0; run < trace.runs.size(); ++run) {
            trace.nextInRequest.push_back(kNoId);
            if (const Id request = trace.runs[run].request; request != kNoId) {
                if (const Id previous = std::exchange(latest[request], run); previous != kNoId) {
                    trace.nextInRequest[previous] = run;
                }
            }
        }
    }

    JsonStream& stream_;
    RunHeader header_;
    Trace trace_;
    // Kept apart until the end, because the tables may come in any order.
    std::vector<std::vector<Row>> rows_;
    std::vector<PackedLog<Level>> levels_;
    std::size_t bytes_ = 0;
    std::optional<std::string> fault_;
};

} // namespace

void readSavedRun(JsonStream& stream, TraceFile& file) {
    RunReader reader(stream);
    reader.read();
    try {
        std::move(reader).restore(file);
    } catch (const InputError& error) {
        file.warnings.push_back(std::string("The run that was saved in this file cannot be brought back: ") +
                                error.what() + " Its events are shown as an ordinary trace.");
    }
}

} // namespace poolscope::tracefile
