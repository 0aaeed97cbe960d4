#pragma once

#include "ui/services/Services.h"

#include <QTimer>

namespace icr::ui {

/// Keeps a copy of unsaved work beside the settings, and offers the copies that a crashed run left
/// behind. A lock tells those from the copies of other running windows.
class Recovery : public QObject {
    Q_OBJECT

public:
    explicit Recovery(const Services& services);
    /// Deletes the copy: by now the user has saved the work or let it go.
    ~Recovery() override;

    /// The title of work that was left behind, if there is any.
    std::optional<QString> orphan() const;
    /// Opens it as modified. Its copy is kept until this window has one of its own.
    void restore();
    void discard();

signals:
    void orphanChanged();
    /// The copy has been brought up to date, or deleted because nothing is unsaved.
    void copied();

private:
    class Copy;
    struct Orphan;

    void findOrphan();
    void update();

    Services m_services;
    QString m_folder;
    std::shared_ptr<Copy> m_copy;
    std::shared_ptr<Orphan> m_orphan;
    std::shared_ptr<Orphan> m_restored;
    QTimer m_delay;
    JobSlot m_finding;
    JobSlot m_copying;
};

} // namespace icr::ui
