jfrnative_module(USES support)
