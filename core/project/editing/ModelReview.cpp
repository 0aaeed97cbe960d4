#include "core/project/editing/ModelReview.h"

#include "core/base/Text.h"
#include "core/classifier/external/Binding.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/CategoryLists.h"
#include "core/project/editing/TestPanel.h"

#include <fmt/ranges.h>
#include <numeric>

namespace icr {
namespace {

/// The answers, in the order of LevelNumbering, of Rounds, of PercentScale and of GapFeeding.
constexpr std::array numberingChoices{Choice::AlphabeticalCodes, Choice::OrderedCodes,
                                      Choice::DeclaredCodes, Choice::FittedCodes};
constexpr std::array roundsChoices{Choice::BestRound, Choice::AllRounds};
constexpr std::array percentChoices{Choice::FedPercent, Choice::FedFraction};

constexpr std::array gapChoices{Choice::FedGaps, Choice::FedGapCodes, Choice::FedZerosAsGaps};

constexpr std::size_t mostPeopleCompared = 5000;
constexpr std::size_t mostPeopleToReorderOn = 1000;
constexpr std::size_t mostLevelsReordered = 6;
/// In standard errors. It allows for the many orders that are tried.
constexpr double clearGain = 3.5;
/// A model that ranks people below this AUC is probably read the wrong way round.
constexpr double reversedAuc = 0.45;

template <class Enum>
std::optional<Enum> meaningOf(const Answer& answer, std::span<const Choice> choices)
{
    const auto found = std::ranges::find(choices, answer.choice);
    return found == choices.end() ? std::nullopt
                                  : std::optional(static_cast<Enum>(found - choices.begin()));
}

/// The first number that the column's file had for a gap.
std::optional<double> gapCodeOf(const ProjectVariable& variable, const Project& project)
{
    std::vector<std::string> texts;
    for (const Answer& answer : variable.answers) {
        texts.insert(texts.end(), answer.choice == Choice::Missing ? 1 : 0,
                     answer.values.empty() ? "" : answer.values[0]);
    }
    for (const TableStep& step : project.steps) {
        if (const auto* marks = std::get_if<MarkMissing>(&step);
            marks != nullptr && marks->column == variable.definition.name) {
            texts.insert(texts.end(), marks->codes.begin(), marks->codes.end());
        }
    }
    const auto found = std::ranges::find_if(
        texts, [](const std::string& text) { return parseNumber(text).has_value(); });
    return found == texts.end() ? std::nullopt : parseNumber(*found);
}

ImportedModel withGaps(ImportedModel variant, std::optional<GapFeeding> feeding,
                       const Project& project)
{
    variant.gaps = feeding;
    for (InputMatch& match : variant.inputs) {
        const ProjectVariable* variable = findVariable(project, match.variable);
        match.gapCode = feeding == GapFeeding::Code && variable != nullptr && !match.level
                            ? gapCodeOf(*variable, project)
                            : std::nullopt;
    }
    return variant;
}

class ModelReviewer {
public:
    ModelReviewer(ImportedModel imported, const Project& project, const Model& model,
                  TestPanel panel, Inquiry& inquiry, std::stop_token stop)
        : m_imported(std::move(imported)), m_facts(m_imported.file->graph->facts),
          m_project(project), m_model(model), m_panel(std::move(panel)), m_inquiry(inquiry),
          m_stop(std::move(stop))
    {
    }

    Result<ImportedModel> review(const std::optional<OwnScores>& scores) &&
    {
        takeAnswers();
        m_imported = withGaps(m_imported, m_imported.gaps, m_project);
        ICR_TRY(listNumberings());
        m_imported.codes = m_numberings.front().codes;
        ICR_TRY(m_panel.scoresBy(withRounds(Rounds::All)));
        std::optional<Diagnostic> scale = weighPercentScales();
        detectLogOdds();
        rankNumberings();
        askForClass();
        addFittedNumbering();
        if (m_stop.stop_requested()) {
            return failAsCancelled();
        }
        if (scores) {
            return readingWithScores(*scores, m_imported, readings(), m_model, m_inquiry, m_stop);
        }
        if (scale) {
            const Answer answer =
                ask(*std::move(scale), choiceOf(m_imported.percents, percentChoices));
            m_imported.percents = meaningOf<PercentScale>(answer, percentChoices);
        }
        askForNumbering();
        askForGaps();
        askForRounds();
        return std::move(m_imported);
    }

private:
    struct Numbering {
        LevelNumbering kind;
        InputCodes codes;
        double auc = 0.5;
    };

    void takeAnswers()
    {
        for (const Answer& answer : m_inquiry.answersFor({})) {
            if (const auto numbering = meaningOf<LevelNumbering>(answer, numberingChoices)) {
                m_imported.numbering = numbering;
            } else if (const auto rounds = meaningOf<Rounds>(answer, roundsChoices)) {
                m_imported.rounds = rounds;
            } else if (const auto scale = meaningOf<PercentScale>(answer, percentChoices)) {
                m_imported.percents = scale;
            } else if (const auto gaps = meaningOf<GapFeeding>(answer, gapChoices)) {
                m_imported.gaps = gaps;
            } else if (answer.choice == Choice::FavourableClass) {
                m_imported.favourable = answer.values.front();
            }
        }
    }

    ImportedModel withCodes(const InputCodes& codes) const
    {
        ImportedModel variant = m_imported;
        variant.codes = codes;
        return variant;
    }

    ImportedModel withRounds(Rounds rounds) const
    {
        ImportedModel variant = m_imported;
        variant.rounds = rounds;
        return variant;
    }

    ImportedModel withPercents(ImportedModel variant, PercentScale scale) const
    {
        const Answer mark{Choice::Unit, {}, {"%"}};
        for (InputMatch& match : variant.inputs) {
            const ProjectVariable* variable = findVariable(m_project, match.variable);
            match.inPercent = scale == PercentScale::Percent && !match.level &&
                              variable != nullptr &&
                              std::ranges::count(variable->answers, mark) > 0;
        }
        return variant;
    }

    /// Feeds percentages on the user's scale, or else on the one that predicts better. Returns the
    /// question, unless the model reads none.
    std::optional<Diagnostic> weighPercentScales()
    {
        const ImportedModel percent = withPercents(m_imported, PercentScale::Percent);
        m_imported = withPercents(m_imported, PercentScale::Fraction);
        if (percent == m_imported) {
            return std::nullopt;
        }
        Diagnostic question{
            .code = DiagnosticCode::PercentScale,
            .numbers = {m_panel.aucOf(scoresBy(percent)), m_panel.aucOf(scoresBy(m_imported))},
            .answers = {{Choice::FedPercent}, {Choice::FedFraction}}};
        for (const InputMatch& match : percent.inputs) {
            if (match.inPercent) {
                question.variables.push_back(match.variable);
            }
        }
        // The favourable class may yet turn out to be the other one.
        if (std::abs(question.numbers[1] - 0.5) > std::abs(question.numbers[0] - 0.5)) {
            std::ranges::reverse(question.numbers);
            std::ranges::reverse(question.answers);
        }
        const auto likelier = meaningOf<PercentScale>(question.answers[0], percentChoices);
        m_imported = withPercents(m_imported, m_imported.percents.value_or(*likelier));
        return question;
    }

    /// Every variant binds, since the one that reads the most does.
    std::vector<double> scoresBy(const ImportedModel& variant) const
    {
        return m_panel.scoresBy(variant).value_or(std::vector<double>(m_panel.targets().size()));
    }

    /// Those that differ, and that the file does not rule out. The user's is always among them.
    Result<void> listNumberings()
    {
        m_fed = fedInputs(m_imported, m_project, m_model);
        const auto listed = codesFromLists(m_facts, m_fed);
        ICR_TRY(listed);
        const std::vector<bool> needed = m_imported.file->graph->inputsNeeded();
        std::erase_if(m_fed, [&](const FedInput& own) {
            return listed->contains(own.input) || !needed[own.input];
        });
        const bool fileHasCodes = std::ranges::any_of(m_fed, [&](const FedInput& own) {
            return !own.fileCodes.empty() ||
                   (own.numeric && m_facts.inputs[own.input].reads == ScoreInput::Reads::Code);
        });
        using enum LevelNumbering;
        for (const LevelNumbering kind : {Alphabet, Project, File}) {
            InputCodes codes = codesBy(kind, m_facts, m_fed);
            if (kind == File && m_imported.numbering == File && !fileHasCodes && !codes.empty()) {
                return fail("the table's file declares no codes for the levels of {}",
                            quote(m_imported.inputs[codes.begin()->first].variable));
            }
            codes.insert(listed->begin(), listed->end());
            const auto same = std::ranges::find(m_numberings, codes, &Numbering::codes);
            if (same == m_numberings.end()) {
                m_numberings.push_back({kind, std::move(codes)});
            } else if (m_imported.numbering == kind) {
                same->kind = kind;
            }
        }
        const auto isPossible = [&](const Numbering& own) {
            return coversTraining(own.codes, m_facts);
        };
        if (std::ranges::any_of(m_numberings, isPossible)) {
            std::erase_if(m_numberings, [&](const Numbering& own) {
                return !isPossible(own) && own.kind != m_imported.numbering;
            });
        }
        return {};
    }

    /// A network that ends in a weighted sum and goes far beyond 0 or 1 gives log-odds. One that
    /// only strays a little was fitted to the outcome as a number.
    void detectLogOdds()
    {
        m_imported.givesLogOdds = false;
        if (m_facts.logOdds) {
            const auto [low, high] = std::ranges::minmax(scoresBy(m_imported));
            m_imported.givesLogOdds = low < -0.5 || high > 1.5;
        }
    }

    void rankNumberings()
    {
        for (Numbering& own : m_numberings) {
            own.auc = m_panel.aucOf(scoresBy(withCodes(own.codes)));
        }
        std::ranges::stable_sort(m_numberings, std::greater(), &Numbering::auc);
        m_imported.codes = m_numberings.front().codes;
    }

    void askForClass()
    {
        const double auc = m_numberings.front().auc;
        if (auc >= reversedAuc) {
            return;
        }
        const std::size_t own = *findLevel(m_facts.classes, m_imported.favourable);
        m_imported.favourable =
            m_inquiry
                .ask({.code = DiagnosticCode::ReversedClass,
                      .texts = {m_facts.classes[own]},
                      .numbers = {auc},
                      .answers = {{Choice::FavourableClass, {}, {m_facts.classes[1 - own]}},
                                  {Choice::FavourableClass, {}, {m_facts.classes[own]}}}})
                .values.front();
        rankNumberings();
    }

    /// Swaps the codes of two levels of the input for as long as that raises the AUC.
    InputCodes reordered(InputCodes codes, const FedInput& own, const TestPanel& panel) const
    {
        const auto aucNow = [&] {
            const auto scores = panel.scoresBy(withCodes(codes));
            return scores ? panel.aucOf(*scores) : 0;
        };
        LevelCodes& levels = codes.at(own.input);
        double best = aucNow();
        for (bool gains = true; gains && !m_stop.stop_requested();) {
            gains = false;
            for (auto a = levels.begin(); a != levels.end(); ++a) {
                for (auto b = std::next(a); b != levels.end(); ++b) {
                    std::swap(a->second, b->second);
                    if (const double auc = aucNow(); auc > best) {
                        best = auc;
                        gains = true;
                    } else {
                        std::swap(a->second, b->second);
                    }
                }
            }
        }
        return codes;
    }

    /// Levels are often numbered by hand, in an order that neither the alphabet nor the project
    /// knows. Such an order is offered where it clearly predicts better than all others.
    void addFittedNumbering()
    {
        Numbering fitted = m_numberings.front();
        if (fitted.auc < reversedAuc) {
            return;
        }
        const TestPanel some = m_panel.thinned(mostPeopleToReorderOn);
        for (const FedInput& own : m_fed) {
            if (own.numeric || own.values.size() > mostLevelsReordered) {
                continue;
            }
            const InputCodes codes = reordered(fitted.codes, own, some);
            if (codes == fitted.codes) {
                continue;
            }
            const std::vector<double> scores = scoresBy(withCodes(codes));
            if (m_panel.zScoreOfGain(scores, scoresBy(withCodes(fitted.codes))) > clearGain) {
                fitted = {LevelNumbering::Fitted, codes, m_panel.aucOf(scores)};
                std::vector<std::string> order = own.values;
                std::ranges::sort(order, {}, [&](const std::string& level) {
                    return codes.at(own.input).at(level);
                });
                m_fittedOrders.push_back(fmt::format("{}", fmt::join(order, ", ")));
            }
        }
        if (!m_fittedOrders.empty()) {
            m_numberings.insert(m_numberings.begin(), std::move(fitted));
        }
    }

    /// An answer that the model was saved with counts as given.
    Answer ask(Diagnostic question, std::optional<Choice> known)
    {
        if (!known) {
            return m_inquiry.ask(std::move(question));
        }
        question.severity = Severity::Question;
        question.given = Answer{*known};
        m_inquiry.tell(std::move(question));
        return {*known};
    }

    void askForNumbering()
    {
        const Numbering& likeliest = m_numberings.front();
        const bool isPossible = coversTraining(likeliest.codes, m_facts);
        if (m_numberings.size() > 1 || !isPossible) {
            Diagnostic question{.code = DiagnosticCode::LevelNumbering, .texts = m_fittedOrders};
            for (const FedInput& own : m_fed) {
                if (likeliest.codes.contains(own.input) &&
                    std::ranges::any_of(m_numberings, [&](const Numbering& other) {
                        return !isPossible ||
                               other.codes.at(own.input) != likeliest.codes.at(own.input);
                    })) {
                    question.variables.push_back(own.variable);
                }
            }
            for (const Numbering& own : m_numberings) {
                question.answers.push_back({numberingChoices[static_cast<std::size_t>(own.kind)]});
                question.numbers.push_back(own.auc);
            }
            const Answer answer =
                ask(std::move(question), choiceOf(m_imported.numbering, numberingChoices));
            m_imported.numbering = meaningOf<LevelNumbering>(answer, numberingChoices);
        }
        const auto chosen = std::ranges::find(m_numberings, m_imported.numbering, &Numbering::kind);
        m_imported.codes = (chosen != m_numberings.end() ? *chosen : likeliest).codes;
    }

    /// Where the table had codes for its gaps, nothing tells whether the model saw them. That it
    /// took zeros for gaps is asked only if it then predicts clearly better.
    void askForGaps()
    {
        const ImportedModel likeliest = withCodes(m_numberings.front().codes);
        const std::vector<double> plain = scoresBy(withGaps(likeliest, GapFeeding::Gap, m_project));
        std::multimap<double, Choice, std::greater<>> byAuc{
            {m_panel.aucOf(plain), Choice::FedGaps}};
        // The favourable class may yet turn out to be the other one.
        const double sign = byAuc.begin()->first < 0.5 ? -1 : 1;
        for (const GapFeeding feeding : {GapFeeding::Code, GapFeeding::Zero}) {
            const std::vector<double> scores = scoresBy(withGaps(likeliest, feeding, m_project));
            if (scores != plain && (feeding == GapFeeding::Code || byAuc.size() > 1 ||
                                    sign * m_panel.zScoreOfGain(scores, plain) > 2)) {
                byAuc.emplace(m_panel.aucOf(scores), *choiceOf(std::optional(feeding), gapChoices));
            }
        }
        Diagnostic question{.code = DiagnosticCode::GapFeeding};
        for (const auto& [auc, choice] : byAuc) {
            question.numbers.push_back(auc);
            question.answers.push_back({choice});
        }
        if (byAuc.size() > 1) {
            const Answer answer = ask(std::move(question), choiceOf(m_imported.gaps, gapChoices));
            m_imported = withGaps(m_imported, meaningOf<GapFeeding>(answer, gapChoices), m_project);
        }
    }

    template <class Enum>
    static std::optional<Choice> choiceOf(std::optional<Enum> value,
                                          std::span<const Choice> choices)
    {
        return value ? std::optional(choices[static_cast<std::size_t>(*value)]) : std::nullopt;
    }

    std::vector<bool> decisionsOf(const std::vector<double>& scores) const
    {
        std::vector<ScoredOutcome> rows(scores.size());
        for (std::size_t person = 0; person < scores.size(); ++person) {
            rows[person] = {scores[person], m_panel.targets()[person] == 1};
        }
        const double threshold = thresholdFor(m_project.classifier.threshold, std::move(rows));
        std::vector<bool> accepted(scores.size());
        for (std::size_t person = 0; person < scores.size(); ++person) {
            accepted[person] = scores[person] >= threshold;
        }
        return accepted;
    }

    void askForRounds()
    {
        const std::optional<ModelFacts::EarlyStop>& stop = m_facts.earlyStop;
        if (!stop || stop->isCutByLibrary) {
            return;
        }
        const std::vector<double> cut = scoresBy(withRounds(Rounds::Best));
        const std::vector<double> whole = scoresBy(withRounds(Rounds::All));
        if (cut == whole) {
            return;
        }
        const std::vector<bool> before = decisionsOf(cut);
        const std::vector<bool> after = decisionsOf(whole);
        const double changed = std::inner_product(before.begin(), before.end(), after.begin(), 0.0,
                                                  std::plus(), std::not_equal_to());
        const Answer answer = ask(
            {.code = DiagnosticCode::EarlyStopping,
             .numbers = {stop->bestRound, stop->rounds, changed, static_cast<double>(cut.size())},
             .answers = {{Choice::AllRounds}, {Choice::BestRound}}},
            choiceOf(m_imported.rounds, roundsChoices));
        m_imported.rounds = meaningOf<Rounds>(answer, roundsChoices);
    }

    /// Every reading of the file that the user's answers allow, the likeliest first.
    std::vector<ImportedModel> readings() const
    {
        const bool isNumbered =
            std::ranges::count(m_numberings, m_imported.numbering, &Numbering::kind) > 0;
        std::vector<ImportedModel> all;
        for (const Numbering& own : m_numberings) {
            if (!isNumbered || own.kind == m_imported.numbering) {
                all.push_back(withCodes(own.codes));
                all.back().numbering = m_numberings.size() > 1 ? own.kind : m_imported.numbering;
            }
        }
        for (std::size_t at = 0, count = all.size(); at < count && !m_imported.percents; ++at) {
            for (const PercentScale scale : {PercentScale::Percent, PercentScale::Fraction}) {
                if (ImportedModel other = withPercents(all[at], scale); other != all[at]) {
                    all.push_back(std::move(other));
                }
            }
        }
        for (std::size_t at = 0, count = all.size(); at < count; ++at) {
            ImportedModel other = all[at];
            if (m_facts.earlyStop && !m_imported.rounds) {
                all[at].rounds = Rounds::Best;
                other.rounds = Rounds::All;
            }
            other.givesLogOdds = m_facts.logOdds && !other.givesLogOdds;
            if (other != all[at]) {
                all.push_back(std::move(other));
            }
        }
        for (std::size_t at = 0, count = all.size(); at < count && !m_imported.gaps; ++at) {
            for (const GapFeeding feeding : {GapFeeding::Code, GapFeeding::Zero}) {
                all.push_back(withGaps(all[at], feeding, m_project));
            }
        }
        return all;
    }

    ImportedModel m_imported;
    const ModelFacts& m_facts;
    const Project& m_project;
    const Model& m_model;
    TestPanel m_panel;
    Inquiry& m_inquiry;
    std::stop_token m_stop;
    /// The inputs whose numbering the file leaves open.
    std::vector<FedInput> m_fed;
    /// Never empty. Once they are ranked, the best comes first.
    std::vector<Numbering> m_numberings;
    std::vector<std::string> m_fittedOrders;
};

} // namespace

Result<ImportedModel> reviewModel(ImportedModel imported, const Project& project, Inquiry& inquiry,
                                  const std::optional<OwnScores>& scores,
                                  const std::stop_token& stop)
{
    const auto model = buildModel(project);
    ICR_TRY(model);
    const auto panel = TestPanel::ofProject(*model, imported, project);
    ICR_TRY(panel);
    return ModelReviewer(std::move(imported), project, *model, panel->thinned(mostPeopleCompared),
                         inquiry, stop)
        .review(scores);
}

} // namespace icr
