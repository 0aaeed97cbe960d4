#include "app/flags/Console.h"
#include "app/studio/FigureCommand.h"
#include "app/studio/QtStartup.h"
#include "ui/shell/MainWindow.h"
#include "ui/shell/Studio.h"
#include "ui/widgets/Words.h"

#include <QApplication>
#include <QHashFunctions>
#include <QSettings>

namespace {

int runFigure(const icr::cli::FigureArguments& arguments, const icr::cli::Flags& flags,
              char* program)
{
    const auto application = icr::cli::startWithoutDisplay(program);
    const icr::ui::Theme theme;
    const auto written = icr::cli::writeFigure(arguments, flags);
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
        "  icr-studio 5var-skill --figure improvement --runs 3 -o improvement.pdf\n\n"
        "The window takes --threads, and Qt's own flags such as -platform and -style. All "
        "other\nflags need --figure.");
    cli::FigureArguments arguments;
    cli::declareFigure(line.flags(), arguments);
    const std::vector<char*> words = cli::withoutQtFlags(argc, argv);
    if (const auto code = line.parse(static_cast<int>(words.size()), words.data())) {
        return *code;
    }
    cli::surviveFileSizeLimit();
    const auto threadLimit = limitThreads(arguments.common.threads);
    if (!arguments.figure.empty()) {
        return runFigure(arguments, line.flags(), argv[0]);
    }
    if (const auto flag = line.flags().givenBeside({"--threads"})) {
        cli::note(fmt::format("icr-studio: {} needs --figure", *flag));
        return cli::badInput;
    }

    const auto application = cli::startWithDisplay(argc, argv);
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
