jfrnative_jar(jfrnative-agent SOURCES Agent.java MANIFEST MANIFEST.MF)
