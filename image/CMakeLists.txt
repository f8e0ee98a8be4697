jfrnative_module(USES jni)
