package jfrnative.harness;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * A test that runs once for each selected VM. It takes a {@link Launch}, to start a VM of its own, or in a {@link
 * ProgramTest} the {@link Run} that its class shares.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@Tag("vm")
@TestTemplate
@ExtendWith(VmTestExtension.class)
public @interface VmTest {}
