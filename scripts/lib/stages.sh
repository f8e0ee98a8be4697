# shellcheck shell=bash
# For scripts made of stages, each of them a function stage_NAME.

# select_stages "ALL NAMES" [WANTED...]
select_stages() {
  local all=$1 stage
  shift
  for stage; do
    declare -F "stage_$stage" >/dev/null || die "there is no stage '$stage'; choose from: $all"
  done
  read -ra stages <<<"${*:-$all}"
}

run_stages() {
  local stage start
  for stage in "${stages[@]}"; do
    say "$stage"
    start=$SECONDS
    "stage_$stage"
    say "$stage passed in $((SECONDS - start)) s"
  done
}

build_for_tests() {
  build_in build -DJFRNATIVE_TESTS=ON -DJFRNATIVE_WERROR=ON
}
