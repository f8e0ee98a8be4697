jfrnative_module(USES jdk hotspot)
