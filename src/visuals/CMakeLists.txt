magnetar_subsystem(visuals assets)
