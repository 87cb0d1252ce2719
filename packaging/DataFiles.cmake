# Builds data/ into the vendors layer, as vendors::data_file and vendors::operator_files.
file(GLOB data_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${data_files})
set(data_cases "")
foreach(path ${data_files})
  get_filename_component(name ${path} NAME)
  file(READ ${path} text)
  string(APPEND data_cases "  if (name == \"${name}\") return R\"json(${text})json\";\n")
endforeach()
file(GLOB operator_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/operators/*.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${operator_files})
set(operator_texts "")
foreach(path ${operator_files})
  file(READ ${path} text)
  string(APPEND operator_texts "    R\"yaml(${text})yaml\",\n")
endforeach()
file(CONFIGURE OUTPUT generated/data_files.cpp @ONLY CONTENT
"#include \"vendors/data_files.h\"

std::string_view schedlint::vendors::data_file(std::string_view name) {
@data_cases@  return {};
}

std::span<const std::string_view> schedlint::vendors::operator_files() {
  static constexpr std::string_view kTexts[] = {
@operator_texts@  };
  return kTexts;
}
")
target_sources(schedlint_vendors PRIVATE ${CMAKE_BINARY_DIR}/generated/data_files.cpp)
