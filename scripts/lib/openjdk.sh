# shellcheck shell=bash
# OpenJDK's sources are never part of the checkout. They stay in the user's cache.

# Prints the folder of that version's sources, which it fetches if need be.
openjdk_tree() (
  set -e
  tree=${XDG_CACHE_HOME:-$HOME/.cache}/jfrnative/openjdk-$1
  [[ -d $tree ]] || unpack_openjdk "$1" "$tree"
  echo "$tree"
)

# fetch_openjdk VERSION DIRECTORY PATTERN...
# Fetches Debian's source package, and unpacks the files that match into DIRECTORY.
fetch_openjdk() {
  local version=$1 tree=$2 sources=/etc/apt/sources.list.d/debian.sources download
  [[ -f $sources ]] || die "OpenJDK comes from Debian's source packages, and there is no $sources"
  mkdir -p "$tree"
  download=$(mktemp -d "$tree.XXXXXX")
  mkdir -p "$download/lists/partial"
  # The machine's own entries, as source entries. JDK 21 and 25 are packaged from trixie on.
  sed -e 's/^Types: deb$/Types: deb-src/' -e 's/^Suites: bookworm .*/& trixie/' "$sources" >"$download/openjdk.sources"
  local apt=(apt-get -qq -o Dir::Etc::sourcelist=/dev/null -o "Dir::Etc::sourceparts=$download"
    -o "Dir::State::lists=$download/lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=
    -o "APT::Sandbox::User=$(id -un)")
  (cd "$download" && "${apt[@]}" update && "${apt[@]}" source --download-only "openjdk-$version") >&2
  tar -C "$tree" --strip-components=1 -xf "$download"/openjdk-*.orig.tar.xz --wildcards "${@:3}"
  rm -rf "$download"
}

# unpack_openjdk VERSION DIRECTORY
# Keeps the parts that concern JFR.
unpack_openjdk() {
  local version=$1 tree=$2 unfinished=$2.$$
  say "Fetching OpenJDK $version's tests into $tree"
  fetch_openjdk "$version" "$unfinished" '*/src/jdk.jfr/*' '*/src/jdk.management.jfr/*' '*/src/hotspot/share/jfr/*' \
    '*/test/jdk/jdk/jfr/*' '*/test/jdk/TEST.ROOT' '*/test/lib/*' '*/test/jtreg-ext/*'
  # Lets Debian's jtreg run this part of the tree alone, also on a VM that was built without a recorder.
  sed -i -e '/^groups=/d' -e '/^requiredVersion=/d' "$unfinished/test/jdk/TEST.ROOT"
  sed -i -E 's/WB\.isJFRIncluded\(\)/true/' "$unfinished/test/jtreg-ext/requires/VMProps.java"
  mv "$unfinished" "$tree"
}
