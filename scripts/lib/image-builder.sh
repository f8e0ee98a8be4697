# shellcheck shell=bash
# Puts GraalVM's image builder together, for x86-64, from its jars, a stock JDK 25 and OpenJDK's C sources. The jars
# come without the native parts, for which native-image/builder has small stand-ins. The steps use $jdk and $builder.

BUILDER_PARTS=$PWD/native-image/builder
BUILDER_MODULE=org.graalvm.nativeimage.builder
JDK_LIBRARIES=(java net nio zip extnet management_ext attach)

# shellcheck disable=SC2154  # the caller sets jdk and builder
maven() {
  JAVA_HOME=$jdk MAVEN_OPTS="--sun-misc-unsafe-memory-access=allow ${MAVEN_OPTS-}" mvn --batch-mode --quiet "$@"
}

# shellcheck disable=SC2154
fetch_jars() {
  maven --file "$BUILDER_PARTS" dependency:copy-dependencies -Dmdep.stripVersion "-DoutputDirectory=$builder/jars"
  mkdir -p "$builder/upgrade"
  mv "$builder/jars/compiler.jar" "$builder/upgrade"
  "$jdk/bin/javac" -Xlint:all -Werror -d "$builder/patch" "$BUILDER_PARTS"/*.java
}

fetch_jdk_sources() {
  fetch_openjdk 25 "$builder/openjdk" '*/src/java.base/*/native/*' '*/src/java.management/*/native/*' \
    '*/src/jdk.net/*/native/*' '*/src/jdk.management/*/native/*' '*/src/jdk.attach/*/native/*' \
    '*/src/hotspot/share/include/*' '*/src/hotspot/os/posix/include/*'
}

# The folders of a library of the JDK, the most specific first.
library_folders() {
  local system
  for system in linux unix share; do
    find "$builder"/openjdk/src/*/"$system/native" -type d -path "*/lib$1*" -regex ".*/lib$1\(/.*\)?"
  done
}

# The C files include a header that javac makes for each class with natives or constants.
make_jni_headers() {
  local java=$builder/java library module wanted
  wanted=$(for library in "${JDK_LIBRARIES[@]}"; do library_folders "$library"; done |
    xargs -d '\n' grep -rhoP '#include ["<]\K(java|jdk|sun|com)_\w+(?=\.h)' | tr _ / | sort -u)
  for module in java.base jdk.net jdk.management jdk.attach; do
    zipinfo -1 "$jdk/lib/src.zip" "$module/*" | grep -Fxf <(sed "s|.*|$module/&.java|; p; s|/[^/]*\$|.java|" <<<"$wanted") |
      xargs unzip -qo -d "$java" "$jdk/lib/src.zip"
    find "$java/$module" -name '*.java' -print0 | xargs -0 "$jdk/bin/javac" -nowarn -XDsuppressNotes \
      --patch-module "$module=$java/$module" -d "$builder/classes" -h "$builder/include"
  done
}

# The builder measures a struct of CPU features for each architecture, with the fields that one of its classes declares.
make_builder_headers() {
  local cpu
  for cpu in AMD64 AArch64 RISCV64; do
    {
      echo 'typedef struct {'
      "$jdk/bin/javap" -cp "$builder/jars/svm.jar" "com.oracle.svm.core.${cpu,,}.${cpu}LibCHelper\$CPUFeatures" |
        sed -n 's/.* boolean \(\w*\)();/  char \1;/p'
      echo '} CPUFeatures;'
    } >"$builder/include/${cpu,,}cpufeatures.h"
  done
  cp "$BUILDER_PARTS"/*.h "$builder/include"
}

# compile_library NAME COMPILER_ARGUMENT...
compile_library() {
  local objects=$builder/objects/$1 folder includes=()
  while read -r folder; do includes+=("-I$folder"); done < <(
    printf '%s\n' "$builder"/include "$jdk"/include{,/linux} "$builder"/openjdk/src/hotspot/{share,os/posix}/include \
      "$builder"/openjdk/src/java.management/share/native/libmanagement
    for folder in "${JDK_LIBRARIES[@]}"; do library_folders "$folder"; done
  )
  mkdir -p "$objects"
  (cd "$objects" && cc -c -O2 -fPIC -fno-strict-aliasing -ffunction-sections -fdata-sections -D_GNU_SOURCE \
    "${includes[@]}" "${@:2}")
  ar rcs "$builder/lib$1.a" "$objects"/*.o
}

compile_jdk_libraries() {
  local library sources
  for library in "${JDK_LIBRARIES[@]}"; do
    mapfile -t sources < <(library_folders "$library" | xargs -d '\n' -I{} find {} -maxdepth 1 -name '*.c')
    compile_library "$library" -w -DSTATIC_BUILD "-DLIBRARY_NAME=$library" -DLINUX -D_LITTLE_ENDIAN -DNDEBUG \
      -D_FILE_OFFSET_BITS=64 -DARCHPROPNAME='"amd64"' -DVERSION_STRING='"25"' "${sources[@]}"
  done
}

compile_stand_ins() {
  {
    echo '#include <err.h>'
    nm --undefined-only "$builder"/lib*.a | grep -o '\bJVM_\w*' | sort -u |
      sed 's/.*/__attribute__((weak)) void &(void) { errx(99, "this image lacks &"); }/'
  } >"$builder/missing.c"
  compile_library libchelper -Wall -Werror "$BUILDER_PARTS/libchelper.c"
  compile_library jvm -Wall -Werror "$BUILDER_PARTS/jvm.c" "$builder/missing.c"
}

# The builder reaches into the JDK's modules, and only its launcher, which is not published, knows where.
write_java_options() {
  local readers module
  readers=$BUILDER_MODULE,jdk.graal.compiler,org.graalvm.nativeimage$(printf ',org.graalvm.nativeimage.%s' base \
    configure objectfile pointsto)
  for module in java.base java.management jdk.management jdk.jfr jdk.internal.vm.ci; do
    "$jdk/bin/java" --describe-module "$module" |
      sed -nE "s#^(contains|qualified exports) (\S+).*#--add-exports=$module/\2=$readers#p"
  done >"$builder/exports"
}

# Each step leaves a mark, so that one which failed is where the next run begins.
assemble_builder() {
  local step
  mkdir -p "$builder/done"
  for step in fetch_jars fetch_jdk_sources make_jni_headers make_builder_headers compile_jdk_libraries \
    compile_stand_ins write_java_options; do
    [[ ! -e $builder/done/$step ]] || continue
    say "Assembling the image builder in $builder: ${step//_/ }"
    "$step"
    touch "$builder/done/$step"
  done
}

# jar_setting JAR KEY prints the words of a key in its native-image.properties, one on each line.
jar_setting() {
  [[ ! $1 ]] || unzip -p "$1" 'META-INF/native-image/*/native-image.properties' |
    sed -z 's/\\\n//g' | sed -n "s/^$2 = //p" | tr -s ' ' '\n'
}

# run_builder JAR_OR_EMPTY ARGUMENT... does what the launcher would do with the jar's settings and the few options.
run_builder() {
  local java_options arguments i value
  mapfile -t java_options < <(jar_setting "$1" JavaArgs)
  mapfile -t arguments < <(jar_setting "$1" Args)
  arguments+=("${@:2}")
  for i in "${!arguments[@]}"; do
    value=${arguments[i]#*=}
    case ${arguments[i]} in
      -O*) arguments[i]=-H:Optimize=${arguments[i]#-O} ;;
      --add-exports=*) arguments[i]=-H:AddExports=$value ;;
      --enable-monitoring=*) arguments[i]=-H:EnableMonitoringFeatures=$value ;;
      --features=*) arguments[i]=-H:Features=$value ;;
      --initialize-at-build-time=*) arguments[i]=-H:ClassInitialization=${value//,/:build_time,}:build_time ;;
    esac
  done
  # An image keeps the builder's encoding of file names. The compiler would refuse an older update of JDK 25 than its own.
  LC_ALL=C.UTF-8 JVMCI_VERSION_CHECK=ignore "$jdk/bin/java" \
    -XX:+UnlockExperimentalVMOptions -XX:+EnableJVMCI -XX:-UseJVMCICompiler \
    -XX:+UseParallelGC -Xss10m -Xshare:off "@$builder/exports" "${java_options[@]}" \
    --add-modules=ALL-DEFAULT --upgrade-module-path "$builder/upgrade" --module-path "$builder/jars" \
    --patch-module "$BUILDER_MODULE=$builder/patch" "--enable-native-access=$BUILDER_MODULE" \
    --sun-misc-unsafe-memory-access=allow \
    -Djava.system.class.loader=com.oracle.svm.hosted.NativeImageSystemClassLoader -Djava.awt.headless=true \
    -Dcom.oracle.graalvm.isaot=true -Dorg.graalvm.version=25.0.5.1 -Djdk.reflect.useOldSerializableConstructor=true \
    -Dorg.graalvm.nativeimage.imagecode=buildtime -Djdk.internal.lambda.disableEagerInitialization=true \
    -Djava.lang.invoke.MethodHandle.DONT_INLINE_THRESHOLD=-1 -Djava.lang.invoke.MethodHandle.PROFILE_GWT=false \
    --module "$BUILDER_MODULE/com.oracle.svm.hosted.NativeImageGeneratorRunner" \
    "-H:CLibraryPath=$builder" -H:MicroArchitecture=compatibility -H:FallbackThreshold=0 \
    "-H:ImageBuildID=$(</proc/sys/kernel/random/uuid)" \
    -H:-ForeignAPISupport -H:-UseContainerSupport -H:-UseSystemLocale "${arguments[@]}"
}
