package jfrnative.harness;

/** What a test may need of a VM. */
public enum Trait {
  /** Has just-in-time compilers. */
  COMPILERS,
  /** Has no flight recorder of its own. */
  NO_RECORDER,
  /** Has jdk.jfr.consumer.EventStream. */
  STREAMING,
  /** Has virtual threads. */
  VIRTUAL_THREADS,
  /** Is of the HotSpot family, with its flags and its attach listener. */
  HOTSPOT,
  /** Lets the recorder use JVMTI and HotSpot's insides, which host=jni does not. */
  VM_CALLBACKS,
  /** Has method timing and tracing, and the other additions of JDK 25. */
  METHOD_TRACING,
  /** Is a GraalVM native image, which has only the programs that {@code Imaged} names. */
  NATIVE_IMAGE,
  /** Takes the recorder's options wherever java takes options. */
  JAVA_OPTIONS,
  /** Records with jfrnative, unlike the reference VMs. */
  JFRNATIVE
}
