magnetar_module(cooking USES frame LINKS reproc++ $<LINK_ONLY:Threads::Threads>)
add_dependencies(magnetar_cooking magnetar-cook)
