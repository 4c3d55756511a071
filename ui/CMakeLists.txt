find_package(QCustomPlotQt6 REQUIRED)

rafter_sources(sources .)
add_library(rafter_ui STATIC ${sources} ${PROJECT_SOURCE_DIR}/resources/resources.qrc)
target_compile_definitions(rafter_ui PRIVATE QCUSTOMPLOT_USE_LIBRARY)
target_link_libraries(rafter_ui
    PUBLIC rafter_model Qt6::Widgets
    PRIVATE Qt6::Charts Qt6::Svg Qt6::PrintSupport QCustomPlotQt6::QCustomPlotQt6)
target_precompile_headers(rafter_ui PRIVATE ${RAFTER_STANDARD_HEADERS} <fmt/core.h>
    <QtWidgets/QApplication> <QtWidgets/QBoxLayout> <QtWidgets/QComboBox> <QtWidgets/QDialog>
    <QtWidgets/QLabel> <QtWidgets/QMenu> <QtWidgets/QTreeView> <QtGui/QPainter> <QtGui/QtEvents>)
set_target_properties(rafter_ui PROPERTIES AUTOMOC ON AUTORCC ON)
# Widgets wait for the user and for Qt, so -O2 would only make the build longer.
target_compile_options(rafter_ui PRIVATE $<$<CONFIG:Release>:-O1>)
