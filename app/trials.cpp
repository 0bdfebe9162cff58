#include "app/trials.h"

#include "app/inputs.h"
#include "app/outputs.h"
#include "engine/base/wording.h"
#include "ui/figure/figure.h"

namespace poolscope::app {
namespace {

TrialOptions trialOptionsOf(const QCommandLineParser& line, Progress& progress) {
    const int seeds = line.value("seeds").toInt();
    if (line.isSet("seeds") && (seeds < 1 || seeds > kMostSeeds)) {
        throw badUsage(QObject::tr("--seeds must be a whole number from 1 to %1, not \"%2\".")
                           .arg(kMostSeeds)
                           .arg(line.value("seeds")));
    }
    return {.seeds = seeds, .window = windowOf(line), .control = &Supervision::control(), .progress = &progress};
}

template <class Parse>
auto parseEach(const QCommandLineParser& line, const QString& option, Parse parse) {
    std::vector<decltype(parse(""))> parsed;
    for (const QString& text : line.values(option)) {
        parsed.push_back(blaming("poolscope: --" + option, [&] { return parse(text.toStdString()); }));
    }
    return parsed;
}

} // namespace

QCommandLineOption goalOption() {
    return {"goal",
            QObject::tr("Such as 'p95<=700ms', 'throughput>=80/s' or 'checkout:failed<=1%'. If one is not met, the "
                        "status is 1. May repeat."),
            "GOAL"};
}

std::vector<Goal> goalsOf(const QCommandLineParser& line) {
    return parseEach(line, "goal", parseGoal);
}

QCommandLineOption speedOption() {
    return {"speed", QObject::tr("With --real: divides every duration by N, and reports in the scenario's time."), "N"};
}

double speedOf(const QCommandLineParser& line) {
    constexpr double kSlowest = 0.001;
    constexpr double kFastest = 1e6;
    if (!line.isSet("speed")) {
        return 1;
    }
    if (!line.isSet("real")) {
        throw badUsage(QObject::tr("--speed needs --real. A simulation is always as fast as it can be."));
    }
    const double speed = line.value("speed").toDouble();
    if (speed >= kSlowest && speed <= kFastest) {
        return speed;
    }
    throw badUsage(QObject::tr("--speed must be a number from 0.001 to 1000000, not \"%1\".").arg(line.value("speed")));
}

Recording runOnRealThreads(const std::shared_ptr<const Scenario>& scenario, double speed, const RunOptions& options) {
    LiveRun run(scenario, speed, options);
    while (run.poll(50 * kMillisecond)) {
    }
    return *run.recording();
}

QCommandLineOption varyOption() {
    return {"vary", QObject::tr("A setting and its values: 10,20,50 or 1..200 or 10..200:10."), "PATH=VALUES"};
}

std::vector<Axis> axesOf(const QCommandLineParser& line) {
    return parseEach(line, "vary", parseAxis);
}

QList<QCommandLineOption> trialOptions() {
    const QCommandLineOption seeds(
        "seeds", QObject::tr("Runs N seeds. The default is 5 if the scenario draws random numbers, else 1."), "N");
    return overlayOptions() + QList{seeds, jsonOption()} + windowOptions() +
           outputOptions(QObject::tr(".png, .svg or .pdf (the picture), .csv (the rows), .md (the tables)"));
}

SupervisedTrials::SupervisedTrials(const QCommandLineParser& line)
    : options(trialOptionsOf(line, progress)), supervision([this] {
          return QObject::tr("%1 of %2 done; a run has reached %3")
              .arg(progress.done.load())
              .arg(progress.total.load())
              .arg(QString::fromStdString(formatDuration(Supervision::control().reached)));
      }) {}

QString titleOf(const std::vector<TrialResult>& results, const QString& name) {
    const auto ran = std::ranges::find_if(results, &TrialResult::ran);
    return ran == results.end() || ran->scenario->title.empty() ? name : QString::fromStdString(ran->scenario->title);
}

void checkAnswerOutputs(const QCommandLineParser& line) {
    outputsOf(line, {"csv", "md"});
}

void deliver(const Answer& answer, const QCommandLineParser& line) {
    print(line.isSet("json") ? answer.json() : toText(answer.tables()));
    for (const QString& path : outputsOf(line, {"csv", "md"})) {
        if (isPicture(path)) {
            writeFigure(path, answer.picture(figureStyleOf(line)));
            continue;
        }
        ui::writeAtomically(path, endingOf(path) == "csv" ? toCsv(answer.csv()) : toMarkdown(answer.tables()));
    }
}

} // namespace poolscope::app
