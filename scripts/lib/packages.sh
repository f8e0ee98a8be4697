# shellcheck shell=bash disable=SC2034  # the lists are used by the scripts that source this file
# The Debian 12 packages that each job needs. GCC, CMake, JDK 25 and Maven are newer than Debian's: see docs/install.md.

BUILD_PACKAGES=(
  binutils
  libcli11-dev
  libfmt-dev
  libutfcpp-dev
  libxxhash-dev
  ninja-build
  robin-map-dev
)
CONFORMANCE_PACKAGES=(
  jtreg7
  xz-utils
)
CROSS_PACKAGES=(
  googletest
  qemu-user
)
DEMO_PACKAGES=(
  openjdk-17-jdk-headless
  openjdk-17-jre-zero
)
FUZZ_PACKAGES=(
  clang-22
  libclang-rt-22-dev
  llvm-22
  xz-utils
)
LINT_PACKAGES=(
  clang-format-22
  clang-tidy-22
  jq
  shellcheck
)
NATIVE_IMAGE_PACKAGES=(
  unzip
  xz-utils
  zlib1g-dev
)
PACKAGING_PACKAGES=(
  dpkg-dev
  file
  git
  man-db
  pkgconf
)
TEST_PACKAGES=(
  jattach
  libbenchmark-dev
  libgmock-dev
  libgtest-dev
  linux-perf
)

install_packages() {
  if ! command -v apt-get >/dev/null; then
    say "This is not Debian, so nothing is installed. Needed are the equivalents of: $*"
    return
  fi
  local package missing=() as_root=()
  for package; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "there is no sudo; as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  say "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
    -o Dpkg::Options::=--force-confold "${missing[@]}"
}
