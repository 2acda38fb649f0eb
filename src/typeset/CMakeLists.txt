magnetar_module(typeset USES frame)
