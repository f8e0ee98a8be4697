package jfrnative.programs;

import java.io.IOException;
import java.lang.module.Configuration;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Class loaders that define their own copies of the programs' classes. */
final class Loaders {
  private static final Path CLASSES = Path.of(System.getProperty("java.class.path"));

  private Loaders() {}

  /** Its parent is the boot loader. */
  static URLClassLoader isolated(String name) throws IOException {
    return new URLClassLoader(name, new URL[] {CLASSES.toUri().toURL()}, null);
  }

  /** Loads one package as a named module in a new layer. */
  static ClassLoader module(String name, String packageName) {
    ModuleReference reference =
        new ClassPathModule(ModuleDescriptor.newModule(name).requires("jdk.jfr").exports(packageName).build());
    ModuleFinder finder =
        new ModuleFinder() {
          @Override
          public Optional<ModuleReference> find(String wanted) {
            return Optional.of(reference).filter(any -> wanted.equals(name));
          }

          @Override
          public Set<ModuleReference> findAll() {
            return Set.of(reference);
          }
        };
    Configuration configuration = ModuleLayer.boot().configuration().resolve(finder, ModuleFinder.of(), Set.of(name));
    return ModuleLayer.boot().defineModulesWithOneLoader(configuration, null).findLoader(name);
  }

  private static final class ClassPathModule extends ModuleReference implements ModuleReader {
    ClassPathModule(ModuleDescriptor descriptor) {
      super(descriptor, CLASSES.toUri());
    }

    @Override
    public ModuleReader open() {
      return this;
    }

    @Override
    public Optional<URI> find(String name) {
      return Optional.of(CLASSES.resolve(name)).filter(Files::exists).map(Path::toUri);
    }

    @Override
    public Stream<String> list() {
      return Stream.empty();
    }

    @Override
    public void close() {}
  }
}
