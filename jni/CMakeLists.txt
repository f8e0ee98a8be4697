jfrnative_module(USES host periodic tooling)
