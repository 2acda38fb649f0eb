
magnetar_subsystem(input)
# Whoever pumps SDL's events hands them to `push_sdl_event`, so they need SDL's types too.
target_link_libraries(magnetar_input PUBLIC SDL3::SDL3)
