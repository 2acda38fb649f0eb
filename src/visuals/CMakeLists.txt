magnetar_subsystem(visuals assets LINKS EnTT::EnTT)
