<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>jfrnative</groupId>
  <artifactId>java-tests</artifactId>
  <version>0</version>
  <description>Tests of jfrnative against real VMs and real readers</description>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.testRelease>17</maven.compiler.testRelease>
    <jmc.version>9.1.1</jmc.version>
    <jfrnative.build>${project.basedir}/../build</jfrnative.build>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.11.4</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmc</groupId>
      <artifactId>flightrecorder</artifactId>
      <version>${jmc.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmc</groupId>
      <artifactId>flightrecorder.rules.jdk</artifactId>
      <version>${jmc.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>tools.profiler</groupId>
      <artifactId>jfr-converter</artifactId>
      <version>4.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.13.0</version>
        <configuration>
          <compilerArgs>
            <arg>-Xlint:all,-options</arg>
            <arg>-Werror</arg>
          </compilerArgs>
        </configuration>
        <!-- src/main holds the programs that run in the VM under test. -->
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <release>11</release>
              <excludes>
                <exclude>**/streaming/**</exclude>
                <exclude>**/Settings.java</exclude>
              </excludes>
            </configuration>
          </execution>
          <!-- Release 11 has no streaming, and javac's description of its SettingControl is incomplete. -->
          <execution>
            <id>beyond-release-11</id>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <source>11</source>
              <target>11</target>
              <includes>
                <include>**/streaming/**</include>
                <include>**/Settings.java</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.2</version>
        <configuration>
          <failIfNoTests>true</failIfNoTests>
          <argLine>-XX:+UseSerialGC -XX:TieredStopAtLevel=1</argLine>
          <!-- The tests use paths that are not ASCII. -->
          <environmentVariables>
            <LC_ALL>C.UTF-8</LC_ALL>
          </environmentVariables>
          <systemPropertyVariables>
            <jfrnative.build>${jfrnative.build}</jfrnative.build>
          </systemPropertyVariables>
          <statelessTestsetReporter
              implementation="org.apache.maven.plugin.surefire.extensions.junit5.JUnit5Xml30StatelessReporter">
            <usePhrasedTestCaseMethodName>true</usePhrasedTestCaseMethodName>
          </statelessTestsetReporter>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
