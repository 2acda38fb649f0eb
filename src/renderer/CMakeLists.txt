magnetar_module(renderer USES frame typeset LINKS SDL3::SDL3)
