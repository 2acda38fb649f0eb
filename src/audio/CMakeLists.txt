magnetar_subsystem(audio)
