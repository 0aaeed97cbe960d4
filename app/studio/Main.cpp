#include "app/flags/Console.h"
#include "app/studio/FigureCommand.h"
#include "ui/shell/MainWindow.h"
#include "ui/shell/Studio.h"
#include "ui/widgets/Words.h"

#include <QApplication>
#include <QHashFunctions>
#include <QSettings>

namespace {

int runFigure(const icr::cli::FigureArguments& arguments, char* program)
{
    // The same bytes with and without a display.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    int count = 1;
    const QApplication application(count, &program);
    const icr::ui::Theme theme;
    const auto written = icr::cli::writeFigure(arguments);
    if (!written) {
        icr::cli::note("icr-studio: " + written.error().message);
    }
    return written ? 0 : icr::cli::badInput;
}

} // namespace

int main(int argc, char** argv)
{
    using namespace icr;

    // Qt writes a PDF's fonts in the order of a hash table.
    QHashSeed::setDeterministicGlobalSeed();
    cli::CommandLine line(
        "icr-studio", "Explore Improvement-Focused Causal Recourse in a window.",
        "Examples:\n"
        "  icr-studio wcgs\n"
        "  icr-studio 7var-covid --figure graph -o graph.svg\n"
        "  icr-studio 5var-skill --figure improvement --runs 3 -o improvement.pdf");
    cli::FigureArguments arguments;
    cli::declareFigure(line.flags(), arguments);
    if (const auto code = line.parse(argc, argv)) {
        return *code;
    }
    if (arguments.kind) {
        return runFigure(arguments, argv[0]);
    }
    const auto isFlag = [](std::string_view word) { return word.starts_with('-') && word != "--"; };
    if (const auto flag = std::find_if(argv + 1, argv + argc, isFlag); flag != argv + argc) {
        cli::note(fmt::format("icr-studio: {} needs --figure", *flag));
        return cli::badInput;
    }

    const QApplication application(argc, argv);
    QApplication::setOrganizationName("icr-studio");
    QApplication::setApplicationName("icr-studio");
    QApplication::setApplicationVersion(ICR_VERSION);
    QApplication::setDesktopFileName("icr-studio");
    QSettings settings;
    ui::Studio studio(settings);
    ui::MainWindow window(studio.services());
    window.show();
    QStringList paths;
    std::ranges::transform(arguments.projects, std::back_inserter(paths), ui::qt);
    if (!paths.isEmpty()) {
        window.files().openOrImport(paths);
    }
    return QApplication::exec();
}
