include(QtModule.cmake)
add_qt_module(Svg ${SOURCE}/src/svg "svgitem|svgwidget")
