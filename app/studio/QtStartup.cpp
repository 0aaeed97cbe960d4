#include "app/studio/QtStartup.h"

#include "app/flags/Console.h"
#include "app/flags/Flags.h"
#include "ui/services/NumberFormat.h"

#include <QApplication>
#include <QOperatingSystemVersion>
#include <QSettings>

#include <algorithm>
#include <array>

namespace icr::cli {
namespace {

using namespace std::string_view_literals;

constexpr bool onWindows =
    QOperatingSystemVersion::currentType() == QOperatingSystemVersion::Windows;

// From the manuals of QGuiApplication and QApplication.
constexpr std::array qtFlagsWithValue{
    "display"sv,         "geometry"sv,           "icon"sv,          "name"sv,
    "platform"sv,        "platformpluginpath"sv, "platformtheme"sv, "plugin"sv,
    "qwindowgeometry"sv, "qwindowicon"sv,        "qwindowtitle"sv,  "session"sv,
    "style"sv,           "stylesheet"sv,         "title"sv,         "visual"sv};
constexpr std::array qtFlagsAlone{"dograb"sv, "nograb"sv, "reverse"sv, "widgetcount"sv};
constexpr std::array qtFlagsWithEquals{"qmljsdebugger="sv, "style="sv, "stylesheet="sv};

QStringList& startupMessages()
{
    static QStringList messages;
    return messages;
}

void holdMessage(QtMsgType type, const QMessageLogContext& /*place*/, const QString& message)
{
    if (type != QtFatalMsg) {
        startupMessages() << message;
        return;
    }
    const QString cause = startupMessages().value(0, message).section('\n', 0, 0).simplified();
    note(fmt::format("icr-studio: no window can be opened ({}). Without a display, use icr-studio "
                     "--figure or icr.",
                     cause.toStdString()));
    std::_Exit(badInput);
}

} // namespace

std::vector<char*> withoutQtFlags(int argc, char** argv)
{
    std::vector<char*> own{argv[0]};
    for (int at = 1; at < argc; ++at) {
        const std::string_view word = argv[at];
        if (word == "--") {
            own.insert(own.end(), argv + at, argv + argc);
            break;
        }
        const std::string_view name = word.starts_with("--")  ? word.substr(2)
                                      : word.starts_with('-') ? word.substr(1)
                                                              : ""sv;
        if (std::ranges::count(qtFlagsWithValue, name) > 0 && at + 1 < argc) {
            ++at;
        } else if (std::ranges::count(qtFlagsAlone, name) == 0 &&
                   std::ranges::none_of(qtFlagsWithEquals, [&](std::string_view start) {
                       return name.starts_with(start);
                   })) {
            own.push_back(argv[at]);
        }
    }
    return own;
}

std::unique_ptr<QApplication> startWithDisplay(int& argc, char** argv)
{
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY")) {
        // GTK's theme ends the program without one, even on a platform that needs none.
        qunsetenv("QT_QPA_PLATFORMTHEME");
    }
    if (onWindows) {
        // The copies of unsaved work lie beside the settings, so those must be a file.
        QSettings::setDefaultFormat(QSettings::IniFormat);
    }
    const QtMessageHandler usual = qInstallMessageHandler(holdMessage);
    auto application = std::make_unique<QApplication>(argc, argv);
    qInstallMessageHandler(usual);
    for (const QString& message : startupMessages()) {
        note(message.toStdString());
    }
    return application;
}

std::unique_ptr<QApplication> startWithoutDisplay(char*& program)
{
    // Windows always has a desktop, and only its own platform finds the fonts of other scripts.
    qputenv("QT_QPA_PLATFORM", onWindows ? "" : "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
    qunsetenv("QT_STYLE_OVERRIDE");
    static int count = 1;
    auto application = std::make_unique<QApplication>(count, &program);
    ui::useDecimalPoint();
    return application;
}

} // namespace icr::cli
