#include "ui/import/PeopleSource.h"

#include "core/base/Inquiry.h"
#include "core/io/tables/TableReader.h"
#include "ui/document/Document.h"
#include "ui/services/FileChoice.h"
#include "ui/widgets/Words.h"

#include <QFileInfo>

namespace icr::ui {

PeopleSource::PeopleSource(const Services& services) : m_services(services), m_job(services.jobs)
{
    connect(this, &QuestionList::answered, this, [this](const std::vector<Answer>& answers) {
        std::ranges::for_each(answers, [this](const Answer& own) { putAnswer(m_answers, own); });
        emit changed();
    });
    connect(&services.document, &Document::replaced, this, [this] {
        if (isOpen()) {
            setPath({});
        }
    });
}

void PeopleSource::choose()
{
    askToOpen(m_services, *window(), tr("Open a file of people"), {},
              [this](const QString& path) { setPath(path); });
}

void PeopleSource::setPath(const QString& path)
{
    m_job.abandon();
    m_path = path;
    m_answers.clear();
    m_idColumn.reset();
    setQuestions({});
    emit changed();
}

void PeopleSource::setIdColumn(const QString& name)
{
    m_idColumn = name.toStdString();
    emit changed();
}

QString PeopleSource::fileName() const
{
    return QFileInfo(m_path).fileName();
}

void PeopleSource::read(std::function<void(const Result<Reading>&)> done)
{
    m_job.start(
        tr("Reading the people"),
        [path = pathOf(m_path), name = fileName().toStdString(), answers = m_answers,
         idColumn = m_idColumn, project = m_services.document.snapshot(),
         scenario = m_services.document.scenario()](JobControl&) -> Result<Reading> {
            const auto sheet = std::ranges::find(answers, Choice::Sheet, &Answer::choice);
            auto imported = importTableFile(
                path, {.sheet = sheet != answers.end() ? std::optional(sheet->values.front())
                                                       : std::nullopt,
                       .padsShortRows = true});
            ICR_TRY(imported);
            Inquiry inquiry(answers);
            std::ranges::for_each(imported->notes,
                                  [&](const Diagnostic& own) { inquiry.tell(own); });
            Reading reading{.columns = qtList(imported->table.names())};
            const std::string ids =
                idColumn ? *idColumn : likelyIdColumn(imported->table, *project);
            auto file = atPlace(name, readPeopleFile(std::move(imported->table), *project,
                                                     scenario->context, inquiry, ids));
            reading.diagnostics = inquiry.diagnostics();
            if (proposalsOf(reading.diagnostics).empty()) {
                ICR_TRY(file);
                reading.file = std::make_shared<const PeopleFile>(*std::move(file));
            }
            return reading;
        },
        [this, done = std::move(done)](const Result<Reading>& reading) {
            setQuestions(reading ? reading->diagnostics : std::vector<Diagnostic>());
            done(reading);
        });
}

} // namespace icr::ui
