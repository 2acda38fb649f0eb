magnetar_module(core LINKS OpenSSL::Crypto)
magnetar_module(json USES core)
magnetar_module(expression USES core)
magnetar_module(blueprint/graph USES json expression)
