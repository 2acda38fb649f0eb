magnetar_subsystem(input)
