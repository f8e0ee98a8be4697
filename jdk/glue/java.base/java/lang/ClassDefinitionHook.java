package java.lang;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.ProtectionDomain;
import jdk.internal.misc.VM;

/** Stands between ClassLoader and the natives that define classes. It runs while the VM starts, so it stays plain. */
final class ClassDefinitionHook {
    private static final int HIDDEN_CLASS = 2;

    private static boolean checked;
    private static boolean attached;
    private static volatile boolean active; // set by the library

    private ClassDefinitionHook() {}

    /** Called by a prepared ClassLoader: first while the VM starts, and then before the program's first class loads. */
    static void attach(String preparedVersion, String library) {
        if (!checked) {
            checked = true;
            String version = System.getProperty("java.runtime.version");
            if (!preparedVersion.equals(version)) {
                stop("the folder given to --patch-module was prepared for JDK ".concat(preparedVersion)
                        .concat(", and this is ").concat(String.valueOf(version))
                        .concat("; run jfrnative prepare again"));
            }
        }
        if (attached || !VM.isBooted()) {
            return;
        }
        attached = true;
        try {
            Runtime.getRuntime().load0(newClassOfTheProgram(), library);
        } catch (IOException | LinkageError e) {
            stop(String.valueOf(e.getMessage()).concat("; run jfrnative prepare again"));
        }
    }

    private static void stop(String message) {
        System.err.println("jfrnative: ".concat(message));
        Runtime.getRuntime().halt(1);
    }

    /** A library belongs to one loader. It has to be the program's, which may call System.loadLibrary too. */
    private static Class<?> newClassOfTheProgram() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeLong(0xCAFEBABE_0000_0037L);
        out.writeShort(5); // four constants: two names, and a class for each
        int constant = 1;
        for (String name : new String[] {"jfrnative$LibraryOwner", "java/lang/Object"}) {
            out.writeByte(1);
            out.writeUTF(name);
            out.writeByte(7);
            out.writeShort(constant);
            constant += 2;
        }
        out.writeShort(0x1030); // synthetic and final
        out.writeShort(2);
        out.writeShort(4);
        out.writeLong(0); // no interfaces, fields, methods or attributes
        ClassLoader loader = ClassLoader.getSystemClassLoader();
        return ClassLoader.defineClass1(loader, null, bytes.toByteArray(), 0, bytes.size(), null, null);
    }

    static Class<?> defineClass0(ClassLoader loader, Class<?> lookup, String name, byte[] bytes, int offset, int length,
            ProtectionDomain domain, boolean initialize, int flags, Object data) {
        // jdk.jfr finds an event class by its name, which a hidden class lacks.
        byte[] changed = (flags & HIDDEN_CLASS) == 0 ? changed(loader, bytes, offset, length) : null;
        return changed == null
                ? ClassLoader.defineClass0(loader, lookup, name, bytes, offset, length, domain, initialize, flags, data)
                : ClassLoader.defineClass0(
                        loader, lookup, name, changed, 0, changed.length, domain, initialize, flags, data);
    }

    static Class<?> defineClass1(ClassLoader loader, String name, byte[] bytes, int offset, int length,
            ProtectionDomain domain, String source) {
        byte[] changed = changed(loader, bytes, offset, length);
        return changed == null
                ? ClassLoader.defineClass1(loader, name, bytes, offset, length, domain, source)
                : ClassLoader.defineClass1(loader, name, changed, 0, changed.length, domain, source);
    }

    /** The offset and the length are the buffer's position and what remains of it. */
    static Class<?> defineClass2(ClassLoader loader, String name, ByteBuffer buffer, int offset, int length,
            ProtectionDomain domain, String source) {
        byte[] bytes = new byte[length];
        buffer.duplicate().position(offset).get(bytes);
        return defineClass1(loader, name, bytes, 0, length, domain, source);
    }

    /** Null if the class stays as it is. Bad arguments are left for the VM to refuse. */
    private static byte[] changed(ClassLoader loader, byte[] bytes, int offset, int length) {
        boolean isSound = bytes != null && offset >= 0 && length >= 0 && length <= bytes.length - offset;
        return active && isSound ? transform(loader, bytes, offset, length) : null;
    }

    private static native byte[] transform(ClassLoader loader, byte[] bytes, int offset, int length);
}
