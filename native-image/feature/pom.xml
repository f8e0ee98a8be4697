<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>jfrnative</groupId>
  <artifactId>jfrnative-native-image</artifactId>
  <version>0.1.0</version>
  <description>Gives a GraalVM native image the jfrnative recorder</description>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.source>25</maven.compiler.source>
    <maven.compiler.target>25</maven.compiler.target>
    <jfrnative.build>${project.basedir}/../../build</jfrnative.build>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.graalvm.nativeimage</groupId>
      <artifactId>svm</artifactId>
      <version>25.0.5.1</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>${project.artifactId}</finalName>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>${jfrnative.build}/lib</directory>
        <targetPath>jfrnative/image/${os.name}-${os.arch}</targetPath>
        <includes>
          <include>libjfrnative.a</include>
          <include>libjfrnative-rewriter.so</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <proc>none</proc>
          <compilerArgs>
            <!-- The builder's jars name annotations of tools that they do not bring. -->
            <arg>-Xlint:all,-classfile</arg>
            <arg>-Werror</arg>
            <arg>--add-modules=jdk.internal.vm.ci</arg>
            <arg>--add-exports=jdk.internal.vm.ci/jdk.vm.ci.code=ALL-UNNAMED</arg>
            <arg>--add-exports=jdk.internal.vm.ci/jdk.vm.ci.meta=ALL-UNNAMED</arg>
            <arg>--add-exports=java.base/jdk.internal.event=ALL-UNNAMED</arg>
            <arg>--add-exports=jdk.jfr/jdk.jfr.internal.event=ALL-UNNAMED</arg>
          </compilerArgs>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
