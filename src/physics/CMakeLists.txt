magnetar_subsystem(physics)
