#pragma once

#include "ui/services/Services.h"

#include <QWidget>

class QComboBox;
class QFormLayout;

namespace icr::ui {

/// The project's NSGA-II settings, with its presets.
class SearchForm : public QWidget {
    Q_OBJECT

public:
    explicit SearchForm(Document& document);

private:
    /// One setting, with its place in a project.
    template <class Value>
    struct Setting {
        const char* name;
        QString caption;
        QString purpose;
        std::function<Value(const Project&)> read;
        std::function<void(Project&, Value)> write;
    };

    template <class Box, class Value>
    Box* add(const Setting<Value>& setting, Value least, Value most,
             const QString& leastMeans = {});
    void addPresets();
    void addNumbers();
    void addSeed();
    void addLocalSearch();
    void follow(QWidget* field, const std::function<void(const Project&)>& show);

    Document& m_document;
    QFormLayout* m_form;
};

} // namespace icr::ui
