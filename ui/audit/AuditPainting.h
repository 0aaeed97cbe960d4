#pragma once

#include "ui/audit/AuditPage.h"
#include "ui/export/Artwork.h"

namespace icr::ui {

/// The height that the page needs at this width.
double auditHeight(const AuditPage& page, double width, const Look& look);

/// The answers share whatever height is left over.
void paintAudit(QPainter& painter, const QRectF& room, const AuditPage& page, const Look& look);

/// One A4 page, with the audit's table as its data.
Artwork auditArtwork(const GamingAudit& audit, const Project& project, const Context& context,
                     NodeId group);

} // namespace icr::ui
