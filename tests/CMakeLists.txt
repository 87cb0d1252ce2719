find_package(GTest REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
list(APPEND sources support/support.cpp support/plain_scheduler.cpp)
add_executable(schedlint_tests ${sources})
target_link_libraries(schedlint_tests PRIVATE schedlint_cli schedlint_webhook Boost::json GTest::gmock GTest::gtest_main rapidcheck)
target_compile_definitions(schedlint_tests PRIVATE SCHEDLINT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Optimising test bodies would cost more time than it saves.
target_compile_options(schedlint_tests PRIVATE -O0)
gtest_discover_tests(schedlint_tests NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60)

foreach(set cases probes versions devices)
  add_test(NAME Recordings.${set}
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/oracle/check.py
                   $<TARGET_FILE:schedlint> ${CMAKE_CURRENT_SOURCE_DIR}/recordings/${set})
endforeach()
# The snapshot does not decide how these end, so they only must not be rejected.
add_test(NAME Recordings.undecided
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/oracle/check.py $<TARGET_FILE:schedlint>
                 ${CMAKE_CURRENT_SOURCE_DIR}/recordings/undecided --only no-false-reject)
add_test(NAME Recordings.perturbed
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/oracle/perturb.py $<TARGET_FILE:schedlint>
                 ${CMAKE_CURRENT_SOURCE_DIR}/recordings/cases ${CMAKE_CURRENT_SOURCE_DIR}/recordings/undecided
                 ${CMAKE_CURRENT_SOURCE_DIR}/recordings/devices)
add_test(NAME Recordings.kubelet
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/oracle/check_kubelet.py $<TARGET_FILE:schedlint>
                 ${CMAKE_CURRENT_SOURCE_DIR}/recordings/kubelet)
# These are recorded already, so it starts no control plane.
add_test(NAME Recordings.expressions
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/differential/run.py $<TARGET_FILE:schedlint>
                 --seed 2602 --expressions 400 --keep ${CMAKE_CURRENT_SOURCE_DIR}/recordings)

file(GLOB trial_groups CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/trials trials/*)
foreach(group ${trial_groups})
  add_test(NAME Trials.${group}
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/oracle/expect.py $<TARGET_FILE:schedlint>
                   ${CMAKE_CURRENT_SOURCE_DIR}/trials/${group})
endforeach()
# Some of these render a chart, so they are skipped with the other tests that need Helm.
set_tests_properties(Trials.decisions Trials.deploys Trials.evidence Trials.gitops Trials.safety Trials.other-tools
                     Trials.renders Trials.adoption PROPERTIES LABELS e2e
                     ENVIRONMENT SCHEDLINT_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache)

foreach(name chart snapshot webhook rendering pre_commit packages zone_loss
             saved_files limits faults pod_security devices discovery deployers origins remote_sources lived_in
             cluster_side html portable manual safety everyday requirements real_kubelets adoption chart_inputs)
  add_test(NAME EndToEnd.${name} COMMAND Python3::Interpreter -B -W ignore -m unittest --failfast -v test_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/e2e)
  set_tests_properties(EndToEnd.${name} PROPERTIES LABELS e2e TIMEOUT 900
                       ENVIRONMENT SCHEDLINT=$<TARGET_FILE:schedlint>)
endforeach()

# A second control plane would slow the first, and some of these tests have time budgets.
foreach(name chart snapshot webhook zone_loss faults pod_security devices cluster_side manual everyday requirements
             real_kubelets adoption)
  set_tests_properties(EndToEnd.${name} PROPERTIES RESOURCE_LOCK control_plane COST 100)
endforeach()
# Emulated machines need both cores.
set_tests_properties(EndToEnd.real_kubelets PROPERTIES RUN_SERIAL ON SKIP_REGULAR_EXPRESSION "skipped=")

add_test(NAME Differential.slice
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/differential/run.py $<TARGET_FILE:schedlint>
                 --seed 1 --scenarios 13 --pods 200 --selectors 100 --losses 4 --headrooms 2 --planes 2)
set_tests_properties(Differential.slice PROPERTIES LABELS e2e RUN_SERIAL ON TIMEOUT 900)
add_test(NAME Differential.helmfile
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/differential/run_helmfile.py $<TARGET_FILE:schedlint>
                 --seed 1 --cases 8)
set_tests_properties(Differential.helmfile PROPERTIES LABELS e2e TIMEOUT 300)

# Only Clang can link it. Elsewhere it is still compiled, and so linted.
add_library(fuzz_targets OBJECT fuzz/targets.cpp support/support.cpp)
target_link_libraries(fuzz_targets PUBLIC schedlint_webhook schedlint_checker schedlint_report)
target_compile_definitions(fuzz_targets PRIVATE SCHEDLINT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
  add_executable(schedlint_fuzz)
  target_link_libraries(schedlint_fuzz PRIVATE fuzz_targets -fsanitize=fuzzer)
else()
  target_compile_options(fuzz_targets PRIVATE -O0)
endif()
