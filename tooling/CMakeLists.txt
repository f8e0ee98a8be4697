jfrnative_module(USES host)
