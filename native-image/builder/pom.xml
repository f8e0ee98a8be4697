<?xml version="1.0" encoding="UTF-8"?>
<!-- The jars of GraalVM's image builder, for scripts/native-image. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>jfrnative</groupId>
  <artifactId>image-builder</artifactId>
  <version>0</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>org.graalvm.nativeimage</groupId>
      <artifactId>svm</artifactId>
      <version>25.0.5.1</version>
    </dependency>
  </dependencies>
</project>
