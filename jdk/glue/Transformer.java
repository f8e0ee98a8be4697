package jfrnative;

import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;

/** Shows the library what java.lang.instrument shows an agent. */
final class Transformer implements ClassFileTransformer {
    @Override
    public native byte[] transform(
            ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes);
}
