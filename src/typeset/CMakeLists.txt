find_package(Freetype REQUIRED)
find_package(harfbuzz CONFIG REQUIRED)
find_path(MAGNETAR_FONT_FOLDER Ubuntu-R.ttf PATH_SUFFIXES fonts REQUIRED)

magnetar_module(typeset USES frame LINKS Freetype::Freetype harfbuzz::harfbuzz utf8proc::utf8proc)
set_source_files_properties(built_in_fonts.cpp PROPERTIES
  COMPILE_DEFINITIONS MAGNETAR_FONT_FOLDER="${MAGNETAR_FONT_FOLDER}"
  OBJECT_DEPENDS "${MAGNETAR_FONT_FOLDER}/Ubuntu-R.ttf;${MAGNETAR_FONT_FOLDER}/Ubuntu-B.ttf")
