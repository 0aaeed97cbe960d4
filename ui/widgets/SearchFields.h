#pragma once

#include "core/search/SearchOptions.h"

#include <QObject>
#include <functional>

class QWidget;

namespace icr::ui {

/// A field for each of `searchSettings()`.
class SearchFields : public QObject {
    Q_OBJECT

public:
    /// `place` is given each field with its caption, which is empty for a check box.
    using Place = std::function<void(const QString& caption, QWidget* field)>;
    SearchFields(QWidget& parent, const Place& place);

    const SearchOptions& options() const { return m_options; }
    void setOptions(const SearchOptions& options);

signals:
    /// By the user.
    void edited(const QString& caption);
    void editingFinished();

private:
    SearchOptions m_options;
    std::vector<std::function<void()>> m_showers;
};

} // namespace icr::ui
