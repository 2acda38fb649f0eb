magnetar_subsystem(assets cooking)
