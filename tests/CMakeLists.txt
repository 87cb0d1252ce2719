find_package(GTest REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(schedlint_tests ${sources})
target_link_libraries(schedlint_tests PRIVATE schedlint_cli schedlint_webhook Boost::json GTest::gmock GTest::gtest_main)
target_compile_definitions(schedlint_tests PRIVATE SCHEDLINT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Optimising test bodies would cost more time than it saves.
target_compile_options(schedlint_tests PRIVATE -O0)
gtest_discover_tests(schedlint_tests NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60)

foreach(set cases probes versions)
  add_test(NAME Recordings.${set}
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/oracle/check.py
                   $<TARGET_FILE:schedlint> ${CMAKE_CURRENT_SOURCE_DIR}/recordings/${set})
endforeach()

foreach(name chart snapshot webhook rendering pre_commit packages zone_loss)
  add_test(NAME EndToEnd.${name} COMMAND Python3::Interpreter -B -W ignore -m unittest --failfast -v test_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/e2e)
  set_tests_properties(EndToEnd.${name} PROPERTIES LABELS e2e RUN_SERIAL ON TIMEOUT 900
                       ENVIRONMENT SCHEDLINT=$<TARGET_FILE:schedlint>)
endforeach()
