include(QtModule.cmake)
add_qt_module(Svg ${SOURCE}/src/svg "svgitem|svgwidget")

# The style sheet's ticks and arrows are read by the image plugin.
set(plugin ${SOURCE}/src/plugins/imageformats/svg)
target_sources(Svg PRIVATE ${plugin}/main.cpp ${plugin}/qsvgiohandler.cpp)
target_compile_definitions(Svg PRIVATE QT_STATICPLUGIN)
