#pragma once

#include <memory>
#include <vector>

class QApplication;

namespace icr::cli {

/// The arguments without those that Qt reads itself, such as `-platform wayland`.
std::vector<char*> withoutQtFlags(int argc, char** argv);

/// Where Qt would abort for want of a display, this ends the program with a message. The arguments
/// must outlive the result.
std::unique_ptr<QApplication> startWithDisplay(int& argc, char** argv);

/// Draws the same bytes on any desktop, and on none.
std::unique_ptr<QApplication> startWithoutDisplay(char*& program);

} // namespace icr::cli
