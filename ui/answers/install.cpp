#include "ui/answers/charts_page.h"
#include "ui/answers/compare_page.h"
#include "ui/answers/parts.h"
#include "ui/answers/sweep_page.h"
#include "ui/answers/tune_page.h"
#include "ui/answers/why_panel.h"
#include "ui/window/workbench.h"

namespace poolscope::ui {

void installAnswers(Workbench& workbench) {
    workbench.place(Workbench::Slot::AboveRequest, new WhyPanel(workbench));
    workbench.addPage(AnswerWords::tr("Charts"), [&workbench] { return new ChartsPage(workbench); });
    workbench.addPage(AnswerWords::tr("Sweep"), [&workbench] { return new SweepPage(workbench); });
    workbench.addPage(AnswerWords::tr("Tune"), [&workbench] { return new TunePage(workbench); });
    workbench.addPage(AnswerWords::tr("Compare"), [&workbench] { return new ComparePage(workbench); });
}

} // namespace poolscope::ui
