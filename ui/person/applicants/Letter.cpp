#include "ui/person/applicants/Letter.h"

#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/io/files/Files.h"
#include "core/io/reports/StudyFolder.h"
#include "ui/export/PdfPages.h"
#include "ui/export/Saving.h"
#include "ui/person/plan/PlanDocument.h"
#include "ui/person/plan/PlanWords.h"
#include "ui/widgets/Words.h"

#include "core/base/DiagnosticWords.h"
#include <QDate>
#include <QLocale>
#include <QSaveFile>

namespace icr::ui {
namespace {

void addLetterHeading(paper::Document& letter, const QString& text)
{
    letter.add(paper::Heading{text.toStdString(), 3});
}

void addReasons(paper::Document& letter, const Applicant& applicant)
{
    const PersonCase& person = *applicant.plan->person;
    const Vocabulary words = person.words();
    paper::List list;
    for (const auto& [node, weight, typical] : applicant.reasons) {
        list.items.push_back(
            QObject::tr("%1: %2. Among those with a favourable assessment, the %3 is %4.")
                .arg(words.heading(node),
                     words.withUnit(node, valueInWords(person, node, person.values[node])),
                     hasLevels(person.model().kind(node)) ? QObject::tr("commonest value")
                                                          : QObject::tr("middle value"),
                     words.withUnit(node, valueInWords(person, node, typical)))
                .toStdString());
    }
    addLetterHeading(letter, QObject::tr("The main reasons"));
    letter.say(
        (list.items.empty()
             ? QObject::tr("No single one of your details stands out. The score comes from all of "
                           "them together.")
             : QObject::tr(
                   "These details lowered your score most. They need not be causes of anything."))
            .toStdString());
    letter.add(std::move(list));
}

QString prospectOfAssessment(double chance)
{
    return (chance >= 0.9 ? QObject::tr("After these steps, we estimate the chance of a favourable "
                                        "assessment at %1, if the model stays as it is.")
            : chance >= 0.5 ? QObject::tr("These steps may not be enough for a favourable "
                                          "assessment. We estimate that chance at %1.")
                            : QObject::tr("These steps are not a way to a favourable assessment. "
                                          "We estimate that chance at %1."))
        .arg(percent(chance, 0));
}

void addAdviceOfLetter(paper::Document& letter, const ShownPlan& shown)
{
    const QString goal = shown.person->words().goal();
    const QString before = percent(shown.appraisal.favourable, 0);
    const QString after = percent(shown.plan().improvement.value, 0);
    const auto say = [&](const QString& text) { letter.say(withoutSigns(text).toStdString()); };
    addLetterHeading(letter, QObject::tr("What you can do"));
    if (shown.plan().action.empty()) {
        say(QObject::tr(
                "We have no steps to suggest. As things are, we estimate your chance of %1 at %2.")
                .arg(goal, before));
    } else {
        addSteps(letter, shown);
        addConsequences(letter, shown);
        addLetterHeading(letter, QObject::tr("What that is likely to bring"));
        say(prospectOfAssessment(shown.plan().acceptance.value));
        say(before == after
                ? QObject::tr("We estimate that your chance of %1 would stay at about %2.")
                      .arg(goal, before)
                : QObject::tr("We estimate that your chance of %1 would go from %2 to %3.")
                      .arg(goal, before, after));

        if (shown.isRecommended() || shown.gamesClassifier()) {
            addShortfalls(letter, shown);
        }
    }
    addSureness(letter, shown);
    if (const std::vector<Diagnostic> doubts = shown.doubts(); !doubts.empty()) {
        const bool mayHarm = std::ranges::any_of(doubts, [](const Diagnostic& own) {
            return topicOfDoubt(own.code) == topicOfDoubt(DiagnosticCode::MayHarm);
        });
        letter.say((mayHarm ? QObject::tr("The records do not clearly show that these steps help, "
                                          "and they might even do harm.")
                            : QObject::tr("Our model does not fit the records in every respect, so "
                                          "these estimates may be further off than they say."))
                       .toStdString(),
                   paper::Voice::Warning);
    }
}

void addMissingValues(paper::Document& letter, const ShownPlan& shown)
{
    QStringList unknown;
    for (const NodeId node : shown.person->model().features()) {
        if (isGap(shown.person->values[node]) &&
            !shown.person->model().definition(node).notApplicable) {
            unknown << shown.person->words().name(node);
        }
    }
    if (!unknown.isEmpty()) {
        letter.say(
            QObject::tr(
                "We had no value for: %1. With it, the assessment and any steps might differ.")
                .arg(unknown.join(", "))
                .toStdString());
    }
}

Result<LetterCount>
forEachLetter(const LetterOrder& order, const FitControl& control,
              const std::function<Result<void>(const Applicant&, const paper::Document&)>& write)
{
    constexpr std::size_t rowsAtOnce = 32;
    LetterCount count;
    for (std::size_t first = 0; first < order.rows; first += rowsAtOnce) {
        std::vector<Applicant> some(std::min(rowsAtOnce, order.rows - first));
        forEachCounted(some.size(), {control.threads, control.stop}, [&](std::size_t at) {
            some[at] = order.applicantIn(first + at, control.stop);
        });
        for (const Applicant& applicant : some) {
            if (control.stop.stop_requested()) {
                return failAsCancelled();
            }
            if (applicant.plan && applicant.brokenRules.empty()) {
                ICR_TRY(write(applicant, letterTo(applicant, order.words)));
                ++count.written;
            } else {
                count.skipped.push_back(
                    applicant.reference.toStdString() + ": " +
                    (applicant.plan
                         ? "its action breaks a rule: " + describe(applicant.brokenRules.front())
                         : applicant.plan.error().message));
            }
            if (control.onProgress) {
                control.onProgress(count.written + count.skipped.size(), order.rows);
            }
        }
    }
    return count.written > 0 ? Result<LetterCount>(std::move(count))
                             : fail("there is nobody to write to{}",
                                    count.skipped.empty() ? "" : "; " + count.skipped.front());
}

Result<LetterCount> writeFolderOfLetters(const LetterOrder& order, const FitControl& control)
{
    ICR_TRY(makeFolder(order.path));
    if (std::error_code ignored; !std::filesystem::is_empty(order.path, ignored)) {
        return fail("{}: the folder is not empty, and letters of two runs must not mix",
                    textOfPath(order.path));
    }
    return forEachLetter(
        order, control, [&](const Applicant& applicant, const paper::Document& letter) {
            const QString name =
                QString("%1-%2.pdf")
                    .arg(applicant.row + 1, static_cast<int>(QString::number(order.rows).size()),
                         10, QChar('0'))
                    .arg(fileNameOf(applicant.reference));
            return writeFile(order.path / pathOf(name), pdfOf(letter));
        });
}

} // namespace

LetterWords usualLetterWords()
{
    return {.opening = QObject::tr("Dear Sir or Madam,").toStdString(),
            .closing = QObject::tr("Yours faithfully,").toStdString()};
}

paper::Document letterTo(const Applicant& applicant, const LetterWords& words)
{
    const ShownPlan& shown = *applicant.plan;
    const auto [score, needed, rejected] = scoreInWords(shown);
    const std::string reference = applicant.reference.toStdString();
    const auto own = [&](std::string LetterWords::*part) {
        return replaceAll(trim(words.*part).empty() ? usualLetterWords().*part : words.*part,
                          "{id}", reference);
    };
    paper::Document letter{QObject::tr("Letter: %1").arg(applicant.reference).toStdString()};
    letter.say(own(&LetterWords::sender));
    letter.say(
        QObject::tr("%1\nReference: %2")
            .arg(QLocale::c().toString(QDate::currentDate(), "d MMMM yyyy"), applicant.reference)
            .toStdString(),
        paper::Voice::Muted);
    letter.add(paper::Heading{QObject::tr("Your assessment").toStdString()});
    letter.say(own(&LetterWords::opening));
    letter.say(
        QObject::tr("Our assessment of your details is %1. It comes from a computer model. Your "
                    "score is %2, and %3 is needed.")
            .arg(rejected ? QObject::tr("not favourable at present") : QObject::tr("favourable"),
                 score, needed)
            .toStdString());
    if (rejected) {
        addReasons(letter, applicant);
        addAdviceOfLetter(letter, shown);
    }
    addMissingValues(letter, shown);
    letter.say('\n' + own(&LetterWords::closing));
    const std::string& notice = shown.person->project->notice;
    letter.say(notice == fittedNotice ? "" : notice, paper::Voice::Small);
    return letter;
}

Result<LetterCount> writeLetters(const LetterOrder& order, const FitControl& control)
{
    if (order.isFolder) {
        return writeFolderOfLetters(order, control);
    }
    ICR_TRY(checkWritable(order.path));
    QSaveFile file(qt(textOfPath(order.path)));
    const auto fault = [&] {
        return fail("{}: {}", textOfPath(order.path), file.errorString().toStdString());
    };
    if (!file.open(QIODevice::WriteOnly)) {
        return fault();
    }
    std::optional<PdfPages> pages(std::in_place, file, QObject::tr("Letters"));
    auto count =
        forEachLetter(order, control, [&](const Applicant&, const paper::Document& letter) {
            pages->add(letter);
            return Result<void>();
        });
    pages.reset();
    return count && !file.commit() ? fault() : count;
}

} // namespace icr::ui
