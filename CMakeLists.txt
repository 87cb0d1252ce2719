cmake_minimum_required(VERSION 3.25)
project(schedlint VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Each layer is compiled, and linted, as one unit. Its files share most of their template
# instances, so this is several times quicker. Private names must differ within a layer.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

option(SCHEDLINT_TESTS "Build the tests" OFF)
option(SCHEDLINT_WERROR "Treat warnings as errors" OFF)
option(SCHEDLINT_STATIC "Link the libraries into the binary; on Linux the C library too" ON)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

set(Boost_USE_STATIC_LIBS ${SCHEDLINT_STATIC})
set(OPENSSL_USE_STATIC_LIBS ${SCHEDLINT_STATIC})
find_package(Boost 1.81 REQUIRED CONFIG COMPONENTS json url)
find_package(OpenSSL 3 REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
# yaml-cpp's own package file names its target differently from release to release.
find_path(YAML_CPP_HEADERS yaml-cpp/parser.h REQUIRED)
# Debian's RE2 has no package file.
find_path(RE2_HEADERS re2/re2.h REQUIRED)
include_directories(SYSTEM ${YAML_CPP_HEADERS} ${RE2_HEADERS})
if(SCHEDLINT_STATIC)
  find_library(YAML_CPP_ARCHIVE libyaml-cpp.a REQUIRED)
  set(YAML_CPP ${YAML_CPP_ARCHIVE})
  find_library(RE2_ARCHIVE libre2.a REQUIRED)
  set(RE2 ${RE2_ARCHIVE})
else()
  find_library(YAML_CPP yaml-cpp REQUIRED)
  find_library(RE2 re2 REQUIRED)
endif()

# Designated initialisers leave fields out on purpose. Scores must round as Go's do, with no
# fused multiply-add.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-missing-field-initializers
                    -ffp-contract=off $<$<BOOL:${SCHEDLINT_WERROR}>:-Werror>)

# A layer is a folder, and links only the layers that it may use. tests/layers_test.cpp holds the
# includes to the same list.
function(schedlint_layer name folder)
  cmake_parse_arguments(PARSE_ARGV 2 layer "" "" "USES;LIBRARIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(TRANSFORM layer_USES PREPEND schedlint_)
  add_library(schedlint_${name} STATIC ${sources})
  target_include_directories(schedlint_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR})
  target_link_libraries(schedlint_${name} PUBLIC fmt::fmt-header-only ${layer_USES} PRIVATE ${layer_LIBRARIES})
endfunction()

schedlint_layer(model src/model LIBRARIES Boost::json)
target_link_libraries(schedlint_model PUBLIC Boost::headers)
schedlint_layer(vendors src/vendors USES model LIBRARIES Boost::json)
schedlint_layer(cel src/cel USES model LIBRARIES ${RE2} Threads::Threads)
schedlint_layer(read src/read USES vendors cel LIBRARIES ${YAML_CPP} Boost::json Threads::Threads)
schedlint_layer(cluster src/cluster USES vendors)
schedlint_layer(schedule src/schedule USES cluster cel)
schedlint_layer(admission src/admission USES read cluster)
schedlint_layer(predict src/predict USES schedule admission)
schedlint_layer(facts src/facts USES predict)
schedlint_layer(prove src/prove USES facts)
schedlint_layer(rules rules USES prove)
schedlint_layer(policy src/policy USES read)
schedlint_layer(edit src/edit USES read)
schedlint_layer(engine src/engine USES rules policy edit LIBRARIES Threads::Threads)
schedlint_layer(report src/report USES model LIBRARIES Boost::json Boost::url)
schedlint_layer(process src/process USES model)
schedlint_layer(project src/project USES policy process edit LIBRARIES ${YAML_CPP} OpenSSL::Crypto Threads::Threads)
schedlint_layer(net src/net USES model LIBRARIES OpenSSL::SSL Threads::Threads Boost::url)
schedlint_layer(kube src/kube USES read net process LIBRARIES Boost::json)
schedlint_layer(webhook webhook USES engine kube LIBRARIES Boost::json)
schedlint_layer(checker src/checker USES engine kube project)
schedlint_layer(cli cli USES checker report LIBRARIES CLI11::CLI11)
include(packaging/DataFiles.cmake)
target_compile_definitions(schedlint_cli PRIVATE SCHEDLINT_VERSION="${PROJECT_VERSION}")

# These two hold the loops over all pods and all nodes.
foreach(layer read schedule)
  target_compile_options(schedlint_${layer} PRIVATE $<$<CONFIG:Release>:-O3>)
endforeach()

add_executable(schedlint cli/main.cpp)
target_link_libraries(schedlint PRIVATE schedlint_cli schedlint_webhook)
if(SCHEDLINT_STATIC AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # So it runs whatever C library a system has. The linker would warn that a host's lookup may load
  # modules, which main.cpp rules out.
  target_link_options(schedlint PRIVATE -static-pie)
  include(CheckLinkerFlag)
  check_linker_flag(CXX LINKER:--no-warnings linker_can_be_quiet)
  target_link_options(schedlint PRIVATE $<$<BOOL:${linker_can_be_quiet}>:LINKER:--no-warnings>)
  target_compile_definitions(schedlint PRIVATE SCHEDLINT_STATIC_LIBC)
elseif(SCHEDLINT_STATIC AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_link_options(schedlint PRIVATE -static-libstdc++ -static-libgcc)
endif()
include(packaging/Packages.cmake)

if(SCHEDLINT_TESTS)
  add_executable(engine_bench bench/engine_bench.cpp)
  target_link_libraries(engine_bench PRIVATE schedlint_engine)
  enable_testing()
  add_subdirectory(tests)
endif()
