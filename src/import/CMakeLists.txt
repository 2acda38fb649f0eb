magnetar_module(import USES frame)
