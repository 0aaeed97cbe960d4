find_package(Qt6 6.4 REQUIRED COMPONENTS Charts Svg Widgets)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(icr_ui STATIC ${sources})
set_target_properties(icr_ui PROPERTIES AUTOMOC ON)
icr_compile_by_folder(icr_ui audit classifier document export help jobs rules services theme widgets)
icr_optimise_lightly(icr_ui)
# CMake 3.25 does not otherwise run moc again when a source file is added.
file(REMOVE ${CMAKE_CURRENT_BINARY_DIR}/icr_ui_autogen/timestamp)
target_link_libraries(icr_ui PUBLIC icr_core Qt6::Charts Qt6::Svg Qt6::Widgets)
target_precompile_headers(icr_ui PRIVATE
    <deque> <filesystem> <functional> <map> <memory> <mutex> <optional> <ranges> <set> <span>
    <stop_token> <fmt/ranges.h> <tl/expected.hpp>
    <QAction> <QApplication> <QBoxLayout> <QCheckBox> <QComboBox> <QFileDialog> <QFormLayout>
    <QGraphicsView> <QHeaderView> <QLabel> <QLineEdit> <QMenu> <QMouseEvent> <QPainter>
    <QPainterPath> <QPushButton> <QRegularExpression> <QSettings> <QSpinBox> <QTableView>
    <QThreadPool> <QTimer> <QToolButton> <QUndoStack>)

set(resourceFolder ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${resourceFolder}/*)
qt_add_resources(icr_ui resources PREFIX / BASE ${resourceFolder} FILES ${resources})

file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/*.png)
file(GLOB_RECURSE credits CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/datasets/*.md)
qt_add_resources(icr_ui manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR}
    FILES ${manual} ${credits} ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md)

if(MINGW)
    file(GLOB inter /usr/share/fonts/opentype/inter/Inter-*.otf)
    list(FILTER inter INCLUDE REGEX "-(Regular|Italic|Medium|SemiBold|Bold)\\.otf$")
    qt_add_resources(icr_ui inter PREFIX /fonts BASE /usr/share/fonts/opentype/inter FILES ${inter})
    set(dejaVu /usr/share/fonts/truetype/dejavu)
    qt_add_resources(icr_ui dejaVu PREFIX /fonts BASE ${dejaVu}
        FILES ${dejaVu}/DejaVuSans.ttf ${dejaVu}/DejaVuSansMono.ttf)
    set(windows ${PROJECT_SOURCE_DIR}/packaging/windows)
    qt_add_resources(icr_ui settings PREFIX /qt/etc BASE ${windows} FILES ${windows}/qt.conf)
endif()
