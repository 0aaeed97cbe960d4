#pragma once

#include "core/study/GamingAudit.h"
#include "ui/theme/Colors.h"
#include <QString>

namespace icr::ui {

/// An audit in words and bars, for the screen and for paper.
struct AuditPage {
    struct Bar {
        QString name;
        /// Of the full length.
        double share = 0;
        QString value;
        Ink ink = Ink::Accent;
    };

    struct Answer {
        QString question;
        /// The one figure that answers it, and a sentence that goes on from there.
        QString figure;
        QString sentence;
        std::vector<Bar> bars;
        Ink ink = Ink::Text;
    };

    QString verdict;
    Ink verdictInk = Ink::Text;
    /// Which classifier, and whom it was tried on.
    QString subject;
    std::array<Answer, 4> answers;
    QString caveats;
};

AuditPage auditPageOf(const GamingAudit& audit, const Project& project, const Context& context,
                      NodeId group);

/// All of it, for a screen reader.
QString auditInWords(const AuditPage& page);

} // namespace icr::ui
