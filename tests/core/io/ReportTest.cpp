#include "core/report/Report.h"
#include "core/expression/Equation.h"
#include "core/fit/EquationSampler.h"
#include "core/io/files/Files.h"
#include "core/paper/Formats.h"
#include "core/paper/Typesetting.h"
#include "core/plotdata/TotalEffects.h"
#include "core/project/document/OtherModels.h"
#include "core/study/GamingAudit.h"
#include "tests/support/IcrRunner.h"
#include "tests/support/KnownTruth.h"
#include "tests/support/PlainModels.h"
#include "tests/support/Studies.h"

#include <QCryptographicHash>

using namespace icr;
using namespace icr::test;

class ReportTest : public QObject {
    Q_OBJECT

    /// The dose acts directly and through the level, and age confounds it.
    static Project mediated()
    {
        return typedProject({{"age", "normal(0, 1)", {.change = Permission::Locked}},
                             {"dose", "age + normal(0, 1)"},
                             {"level", "2*dose + normal(0, 1)"},
                             {"y", "bernoulli(sigmoid(0.5*dose + 0.3*level - age))"}});
    }

    /// What is left of the score once the dose is set is normal, with a variance of 1.09.
    static double trueRisk(double dose)
    {
        double risk = 0;
        for (int step = -600; step <= 600; ++step) {
            const double z = step / 100.0;
            risk += std::exp(-z * z / 2) / 100 / std::sqrt(2 * std::numbers::pi) /
                    (1 + std::exp(1.1 * dose + std::sqrt(1.09) * z));
        }
        return risk;
    }

private slots:
    void totalEffectsAreTheTrueOnes()
    {
        const std::vector<TotalEffect> effects =
            must(totalEffects(must(prepare(mediated())).context, nullptr));
        QCOMPARE(effects.size(), 2U);
        for (const auto& [dose, risk] : effects[0].curve) {
            CHECK_NEAR(risk.value, trueRisk(dose), 0.001);
        }
        const auto& [from, to, difference, ratio] = effects[0].contrasts.at(0);
        CHECK_NEAR(to, 0.6745 * std::sqrt(2), 0.1);
        CHECK_NEAR(difference.value, trueRisk(to) - trueRisk(from), 0.001);
        CHECK_NEAR(ratio.value, trueRisk(to) / trueRisk(from), 0.003);
        QVERIFY(!difference.interval);
    }

    void aFittedEffectAndCoefficientHoldTheTruthInTheirIntervals()
    {
        const Project fitted = fitSample(mediated(), 3000, Seed{2});
        const Context context = must(prepare(fitted)).context;
        const PosteriorDraws draws = must(drawPosterior(fitted, context, Threads::All, {}));
        const std::vector<TotalEffect> effects = must(totalEffects(context, &draws));
        const auto& [from, to, difference, ratio] =
            std::ranges::find(effects, nodeAt(1), &TotalEffect::node)->contrasts.at(0);
        const auto [low, high] = difference.interval.value();
        QVERIFY(low < trueRisk(to) - trueRisk(from) && trueRisk(to) - trueRisk(from) < high &&
                high - low < 0.2);

        const Coefficient slope =
            must(samplerOf(fitted, context.model, nodeAt(2), {})).coefficients().at(0);
        CHECK_NEAR(slope.deviation, 1 / std::sqrt(2 * 3000.0), 0.001);
        CHECK_NEAR(slope.estimate, 2, 3 * slope.deviation);
    }

    void aShareHasWilsonsInterval()
    {
        // Newcombe (1998) has these for 81 of 263.
        const Interval interval = intervalOfShare(81.0 / 263, 263);
        CHECK_NEAR(interval.low, 0.2553, 5e-5);
        CHECK_NEAR(interval.high, 0.3662, 5e-5);
    }

    void anEquationIsTypesetWithTheBracketsThatItNeeds()
    {
        const paper::Formula formula{
            "a_b", parseEquation("bernoulli(sigmoid((x - 1)^2*(z > 0) - (x - z)))").value()};
        QCOMPARE(QString::fromStdString(paper::typeset(formula, paper::Notation::Html)),
                 "<i>a_b</i> ∼ Bernoulli(σ((<i>x</i> − 1)<sup>2</sup> · [<i>z</i> &gt; 0] − "
                 "(<i>x</i> − <i>z</i>)))");
    }

    void aUsersTextStaysTextInEveryFormat()
    {
        Project project = awkwardProject();
        project.description = "1. \\input{x} <script>\n# two";
        const paper::Document report =
            must(writeReport(project, {}, {sectionsOnOffer({}), {"it's.icr"}}));
        for (const paper::TextFormat format : {paper::markdownOf, paper::htmlOf, paper::latexOf}) {
            const QString text = QString::fromStdString(format(report));
            QVERIFY2(!text.contains("<b>x") && !text.contains("<script>") &&
                         !text.contains("\n# two"),
                     qPrintable(text.left(400)));
            CHECK_CONTAINS(text, R"('it')");
        }
        QVERIFY(paper::markdownOf(report).find("\n1. ") == std::string::npos);
        QVERIFY(paper::latexOf(report).find("\\input") == std::string::npos);
    }

    void anOutcomeWhoseFavourableValueIsZeroSaysSo()
    {
        Project project = shippedProject("wcgs");
        project.showsColumnNames = true;
        const QString text = QString::fromStdString(
            paper::htmlOf(must(writeReport(project, {}, {{ReportSection::Equations}}))));
        CHECK_CONTAINS(text, "<i>[chd69 = 0]</i> ∼");
        CHECK_CONTAINS(text, "log-odds of [chd69 = 0]");
        CHECK_CONTAINS(text, "raised to at least 0");
    }

    void theCommandReportsTheFileAndWhatWasDoneToIt()
    {
        IcrRunner icr("models");
        QCOMPARE(icr.run("fit --data edu.csv --graph edu.edges.csv --outcome ok --favourable 1 "
                         "--levels edu=low,medium,high -o edu.icr"),
                 0);
        QCOMPARE(icr.run("report edu.icr"), 0);
        const QByteArray bytes =
            QByteArray::fromStdString(must(readFile(sourcePath("tests/data/models/edu.csv"))));
        for (const QString& part :
             QStringList{QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex(),
                         "all read from a file", "95% interval", "Risk ratio", "NSGA-II",
                         "    icr report edu.icr\n", "König"}) {
            CHECK_CONTAINS(icr.output(), part);
        }
        QCOMPARE(icr.run("report edu.icr --section graph"), 0);
        QVERIFY(icr.output().contains("edu.icr --section graph") &&
                !icr.output().contains("Risk ratio"));
        QCOMPARE(icr.run("report edu.icr --section pins"), 2);
        QCOMPARE(icr.run("report edu.icr -o report.docx"), 2);
    }
};

ICR_TEST(ReportTest)
#include "ReportTest.moc"
