jfrnative_module(USES repository)
