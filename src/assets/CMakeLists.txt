magnetar_subsystem(assets frame)
