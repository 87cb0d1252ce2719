# Builds text files into the binary.

# embed_files(LAYER HEADER FUNCTION FOLDER PATTERN...) defines `FUNCTION(name)`, which HEADER declares.
# It gives the text of a file by its path within FOLDER, or nothing.
function(embed_files layer header function folder)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/${folder}/ OUTPUT_VARIABLE patterns)
  file(GLOB paths CONFIGURE_DEPENDS ${patterns})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
  set(cases "")
  foreach(path ${paths})
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR}/${folder} ${path})
    file(READ ${path} text)
    string(APPEND cases "      {\"${name}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  set(source ${CMAKE_BINARY_DIR}/generated/${function}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT
"#include <utility>

#include \"@header@\"

std::string_view schedlint::@layer@::@function@(std::string_view name) {
  static constexpr std::pair<std::string_view, std::string_view> kFiles[] = {
@cases@  };
  for (const auto& [path, text] : kFiles) {
    if (path == name) return text;
  }
  return {};
}
")
  target_sources(schedlint_${layer} PRIVATE ${source})
endfunction()

embed_files(vendors vendors/data_files.h data_file data *.json *.yaml policies/*.yaml)
embed_files(report report/html/markup.h html_asset src/report/html *.css *.js)
embed_files(cli cli/commands.h ci_recipe examples/ci *.yml *.yaml)
embed_files(cli cli/rule_docs.h rule_fixture tests/rules */fires-example.yaml */silent-example.yaml)

file(GLOB operator_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/operators/*.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${operator_files})
set(operator_texts "")
foreach(path ${operator_files})
  file(READ ${path} text)
  string(APPEND operator_texts "    R\"yaml(${text})yaml\",\n")
endforeach()
file(CONFIGURE OUTPUT generated/operator_files.cpp @ONLY CONTENT
"#include \"vendors/data_files.h\"

std::span<const std::string_view> schedlint::vendors::operator_files() {
  static constexpr std::string_view kTexts[] = {
@operator_texts@  };
  return kTexts;
}
")
target_sources(schedlint_vendors PRIVATE ${CMAKE_BINARY_DIR}/generated/operator_files.cpp)
