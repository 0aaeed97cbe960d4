#include "app/flags/Flags.h"
#include "ui/shell/MainWindow.h"
#include "ui/shell/Studio.h"

#include <QApplication>
#include <QSettings>

int main(int argc, char** argv)
{
    using namespace icr;

    cli::CommandLine line("icr-studio", "Explore Improvement-Focused Causal Recourse in a window.",
                          "Examples:\n  icr-studio wcgs");
    std::string project;
    line.flags().text({"PROJECT", "", "A built-in name or an .icr file"}, project);
    if (const auto code = line.parse(argc, argv)) {
        return *code;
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
    if (!project.empty()) {
        window.files().openOrImport({QString::fromStdString(project)});
    }
    return QApplication::exec();
}
