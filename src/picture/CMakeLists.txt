magnetar_module(picture USES frame LINKS PNG::PNG)
