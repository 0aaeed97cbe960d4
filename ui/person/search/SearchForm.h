#pragma once

#include "ui/services/Services.h"

#include <QWidget>

class QFormLayout;

namespace icr::ui {

/// The project's NSGA-II settings, with its presets.
class SearchForm : public QWidget {
    Q_OBJECT

public:
    explicit SearchForm(Document& document);

private:
    void addPresets();
    void addMostChanges();
    void follow(QWidget* field, const std::function<void(const Project&)>& show);

    Document& m_document;
    QFormLayout* m_form;
};

} // namespace icr::ui
