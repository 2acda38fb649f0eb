add_library(magnetar_lock_timer MODULE lock_timer.cpp)
target_link_libraries(magnetar_lock_timer PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(magnetar_lock_timer PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
