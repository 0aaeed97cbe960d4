#pragma once

#include "ui/document/Document.h"

class QMenu;

namespace icr::ui {

/// One undo step, unless the change would make a valid rule invalid.
Result<void> editRule(Document& document, VariableId id, const QString& name,
                      const std::function<void(ActionRule&)>& change);

/// With a tick for each level and each move that can be ruled out.
void fillBanMenu(QMenu& menu, Document& document, VariableId id);

} // namespace icr::ui
