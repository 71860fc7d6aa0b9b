# cmake -P build_command.cmake: builds the command for tools/tycho. Several that start at once take turns.
get_filename_component(root ${CMAKE_CURRENT_LIST_DIR}/../.. ABSOLUTE)
set(build ${root}/build)

file(LOCK ${build}/lock)
# The stamp has the time at which the build began, so a file that is saved during it counts as newer.
file(TOUCH ${build}/tycho.stamp.next)
if(NOT EXISTS ${build}/build.ninja)
  execute_process(COMMAND ${CMAKE_COMMAND} -S ${root} -B ${build} -G Ninja -DTYCHO_TESTS=OFF COMMAND_ERROR_IS_FATAL ANY)
endif()
execute_process(COMMAND ${CMAKE_COMMAND} --build ${build} --target tycho COMMAND_ERROR_IS_FATAL ANY)
file(RENAME ${build}/tycho.stamp.next ${build}/tycho.stamp)
