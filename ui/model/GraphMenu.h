#pragma once

#include "core/base/Diagnostic.h"
#include "ui/model/ModelCanvas.h"

#include <QMenu>

namespace icr::ui {

class SuggestionBar;

/// Help with the graph as a whole: a suggestion, hidden causes, and the rival graphs that the
/// project keeps.
class GraphMenu : public QMenu {
    Q_OBJECT
public:
    GraphMenu(const Services& services, ModelEditor& editor, ModelCanvas& canvas,
              SuggestionBar& suggestions);

private:
    void fill();
    void addRival(const std::string& name);
    void askForName(const QString& title, const QString& prompt, const std::string& start,
                    const std::function<Result<Project>(Project, const std::string&)>& edit);
    void readRival(const QString& path, const std::vector<Answer>& answers = {});
    void askAboutRival(const QString& path, const Diagnostic& question);

    Services m_services;
    ModelEditor& m_editor;
    ModelCanvas& m_canvas;
    SuggestionBar& m_suggestions;
    JobSlot m_reading;
};

} // namespace icr::ui
