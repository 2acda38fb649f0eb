magnetar_subsystem(ui input visuals)
