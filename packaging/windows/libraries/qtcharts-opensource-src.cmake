include(QtModule.cmake)
add_qt_module(Charts ${SOURCE}/src/charts "glwidget|modelmapper")
set_target_properties(Charts PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
