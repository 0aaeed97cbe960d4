#include "ui/study/StudyPages.h"

#include "ui/study/ActionFigures.h"
#include "ui/study/MeasureFigures.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QBoxLayout>

namespace icr::ui {
namespace {

/// The overview, and then each project's own.
std::vector<Figure> withEachProject(const StudyView& view, Figure (*figureOf)(const StudyView&))
{
    std::vector<Figure> figures{figureOf(view)};
    for (const std::size_t project : view.project ? std::vector<std::size_t>() : view.projects()) {
        figures.push_back(figureOf(view.only(project)));
    }
    return figures;
}

} // namespace

void fillMeasures(const StudyView& view, FigureGrid& grid)
{
    std::vector<Figure> figures;
    figures.reserve(chartedMeasures.size());
    for (const Measure measure : chartedMeasures) {
        figures.push_back(measureFigure(view, measure));
    }
    grid.setPanels(std::move(figures),
                   {"improvementChart", "acceptanceChart", "refitChart", "costChart"});
}
void fillVariables(const StudyView& view, FigureGrid& grid)
{
    std::vector<Figure> figures = withEachProject(view, variablesFigure);
    if (view.project) {
        figures.push_back(rolesFigure(view));
    }
    grid.setFigures(std::move(figures));
}

void fillRetraining(const StudyView& view, FigureGrid& grid)
{
    if (view.results().settings.rounds > 0) {
        return grid.setFigures(withEachProject(view, retrainingFigure), {"retrainingChart"});
    }
    grid.setPlaceholder(QObject::tr(
        "This study has no retraining. Give it a few rounds under Protocol and run it again, to "
        "see whose advice wears out once the classifier learns from the people who followed it."));
}

QWidget* makeInvitation(const std::function<void()>& rerunPublished)
{
    QFrame* frame = card();
    auto* text = new QWidget;
    text->setMaximumWidth(560);
    auto* column = new QVBoxLayout(text);
    column->setSpacing(12);
    column->addStretch(2);
    column->addWidget(paragraph(QObject::tr("Does the advice help, or only fool the classifier?"),
                                TextStyle::Title));
    column->addWidget(paragraph(
        QObject::tr(
            "A study draws people whom the classifier rejects, advises them with each method, and "
            "lets them act. It then counts who really improved, who was accepted, whether refitted "
            "classifiers agree, and what it cost."),
        TextStyle::Lead));
    column->addWidget(
        paragraph(QObject::tr("Choose a preset or your own settings, and press Run study. The "
                              "charts fill in as it works."),
                  TextStyle::Muted));
    auto* rerun = new QPushButton(QObject::tr("Rerun the published study"));
    rerun->setObjectName("rerunPublished");
    rerun->setToolTip(tip(QObject::tr("The full protocol on the five published models, with the "
                                      "published figures beside ours. It takes a minute or two.")));
    QObject::connect(rerun, &QPushButton::clicked, rerun, rerunPublished);
    column->addWidget(rerun, 0, Qt::AlignLeft);
    column->addStretch(3);
    (new QHBoxLayout(frame))->addWidget(text);
    return frame;
}

} // namespace icr::ui
