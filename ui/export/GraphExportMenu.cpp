#include "ui/export/GraphExportMenu.h"

#include "core/io/graphs/GraphWriter.h"
#include "core/project/editing/DiagramProject.h"
#include "ui/export/Saving.h"
#include "ui/widgets/DataWords.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

namespace icr::ui {
namespace {

QString suffixOf(GraphFormat format)
{
    return format == GraphFormat::Edges ? "csv"
           : format == GraphFormat::Dot ? "dot"
           : format == GraphFormat::Gml ? "gml"
                                        : "txt";
}

std::optional<std::string> graphText(const Project& project, GraphFormat format, QWidget& parent)
{
    auto exported = diagramOf(project).and_then(
        [&](const Diagram& diagram) { return exportGraph(diagram, format); });
    if (!exported) {
        showError(&parent, QMenu::tr("The graph could not be exported."),
                  sentence(exported.error()));
        return std::nullopt;
    }
    if (const QStringList warnings = sentences(exported->warnings); !warnings.isEmpty()) {
        showError(&parent,
                  QMenu::tr("The graph was exported, but the format cannot hold all of it."),
                  warnings.join('\n'));
    }
    return std::move(exported->text);
}

} // namespace

QMenu* graphExportMenu(const Services& services, QWidget& parent)
{
    auto* menu = new QMenu(QMenu::tr("Export the &graph as"), &parent);
    menu->setObjectName("graphExport");
    for (const GraphFormat format : writableGraphFormats) {
        const auto save = [services, &parent, format](const QString& path) {
            if (const auto text = graphText(services.document.project(), format, parent)) {
                saveInBackground(services, parent, path,
                                 [bytes = *text]() -> Result<std::string> { return bytes; });
            }
        };
        menu->addAction(
            DataWords::format(format) + "…", &parent, [services, &parent, format, save] {
                askForFile(services, parent, qt(services.document.project().name) + " graph",
                           suffixOf(format), save);
            });
    }
    menu->addSeparator();
    menu->addAction(QMenu::tr("Copy as DAGitty code"), &parent, [services, &parent] {
        if (const auto text =
                graphText(services.document.project(), GraphFormat::Dagitty, parent)) {
            QGuiApplication::clipboard()->setText(qt(*text));
            emit services.navigator.statusMessage(QMenu::tr("Copied the graph as DAGitty code."));
        }
    });
    return menu;
}

} // namespace icr::ui
