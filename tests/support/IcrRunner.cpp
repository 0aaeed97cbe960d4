#include "tests/support/IcrRunner.h"

#include "core/io/files/Files.h"
#include "core/io/project/BuiltInProjects.h"
#include "core/io/tables/TableReader.h"
#include "tests/support/Checks.h"

#include <QProcess>

namespace icr::test {

IcrRunner::IcrRunner(std::string_view dataFolder)
{
    std::filesystem::copy(sourcePath("tests/data") / dataFolder, m_folder.path().toStdString());
}

int IcrRunner::run(const QString& arguments)
{
    QProcess process;
    process.setWorkingDirectory(m_folder.path());
    process.start(programPath("icr"), QProcess::splitCommand(arguments));
    const bool finished = process.waitForFinished(600'000);
    m_output = process.readAllStandardOutput();
    m_messages = process.readAllStandardError();
    return finished && process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
}

Project IcrRunner::fit(const QString& flags)
{
    if (run("fit -o fitted.icr " + flags) != 0) {
        qFatal("icr fit %s: %s", qPrintable(flags), qPrintable(m_messages));
    }
    return must(openProject(m_folder.filePath("fitted.icr").toStdString())).project;
}

void IcrRunner::put(const char* name, std::string_view text) const
{
    must(writeFile(m_folder.filePath(name).toStdString(), text));
}

TextTable IcrRunner::table() const
{
    return must(parseTable(m_output.toStdString()));
}

} // namespace icr::test
