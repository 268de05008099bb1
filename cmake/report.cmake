# Compiles web/report.css into the library, so that a report needs no file beside it.
set(style_sheet ${PROJECT_SOURCE_DIR}/web/report.css)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${style_sheet})
file(READ ${style_sheet} style)
file(CONFIGURE OUTPUT generated/report_css.inc CONTENT "R\"css(@style@)css\"\n" @ONLY)
target_include_directories(kb_report PRIVATE ${PROJECT_BINARY_DIR}/generated)
