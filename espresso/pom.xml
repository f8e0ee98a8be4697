<?xml version="1.0" encoding="UTF-8"?>
<!-- The jars that scripts/espresso fetches. They are for tests only: nothing that we ship contains them. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>jfrnative</groupId>
  <artifactId>espresso</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <properties>
    <graalvm.version>25.0.2</graalvm.version> <!-- no later espresso-libs-resources resolves -->
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.graalvm.polyglot</groupId>
      <artifactId>polyglot</artifactId>
      <version>${graalvm.version}</version>
    </dependency>
    <dependency>
      <groupId>org.graalvm.espresso</groupId>
      <artifactId>espresso-language</artifactId>
      <version>${graalvm.version}</version>
    </dependency>
    <dependency>
      <groupId>org.graalvm.espresso</groupId>
      <artifactId>espresso-libs-resources</artifactId>
      <version>${graalvm.version}</version>
    </dependency>
    <dependency>
      <groupId>org.graalvm.truffle</groupId>
      <artifactId>truffle-nfi-libffi</artifactId>
      <version>${graalvm.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
      </plugin>
    </plugins>
  </build>
</project>
