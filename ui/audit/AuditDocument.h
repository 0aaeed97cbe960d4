#pragma once

#include "core/paper/Document.h"
#include "core/study/GamingAudit.h"
#include "ui/export/Artwork.h"

namespace icr::ui {

/// `file` names the table that the people came from, unless they are the held-out half.
paper::Document auditDocument(const GamingAudit& audit, const Project& project,
                              const Context& context, NodeId group, const QString& file);

/// The same under a title, with the audit's table as its data.
Artwork auditArtwork(const GamingAudit& audit, const Project& project, const Context& context,
                     NodeId group, const QString& file = {});

} // namespace icr::ui
