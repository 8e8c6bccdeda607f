#!/usr/bin/env bash
# Proves the package outside the checkout, as users get it: from the tarball and from a git URL, on Node 20 and 24.
# The git install sees only what is committed. Needs the npm registry, and micromamba for a Node that is not this one.
set -Eeuo pipefail
trap 'echo "check.sh failed at line $LINENO: $BASH_COMMAND" >&2' ERR

checkout=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export npm_config_audit=false npm_config_fund=false npm_config_loglevel=error
export XDG_DATA_HOME=$work/data XDG_CACHE_HOME=$work/cache AWS_EC2_METADATA_DISABLED=true

# Prints the folder that holds that major version's node.
node_folder() {
  if [[ $(node --version) == v$1.* ]]; then dirname "$(command -v node)"; return; fi
  env -u XDG_DATA_HOME -u XDG_CACHE_HOME micromamba create -q -y -p "$work/node$1" -c conda-forge "nodejs=$1" >&2
  echo "$work/node$1/bin"
}
node20=$(node_folder 20)
node24=$(node_folder 24)

# In a new project, installs ppim from $2, and runs the example through the command and the library on each Node.
check_install() {
  echo "== from the $1"
  mkdir "$work/$1" && cd "$work/$1"
  echo '{ "private": true, "type": "module" }' >package.json
  npm install "$2"
  heavy=$(find node_modules -maxdepth 4 \( -name 'aws-cdk*' -o -name constructs -o -name @tensorflow \))
  if [ -n "$heavy" ]; then echo "The command alone installed: $heavy" >&2; exit 1; fi
  cp "$checkout"/test/package/*.mjs .
  for folder in "$node20" "$node24"; do
    (
      PATH=$folder:$PATH
      rm -rf out
      node_modules/.bin/ppim extract node_modules/ppim/examples/abstracts.jsonl --offline --quiet --out out
      grep -q $'^example-1\t4193\tMDM2\t.*\t7157\tTP53\t' out/pairs.tsv
      # The AWS commands load their own modules only now. This one stops before any request.
      status=0; node_modules/.bin/ppim submit missing.txt --bucket none 2>error.txt || status=$?
      [ $status = 2 ]
      grep -q 'missing.txt is not a file' error.txt
      node library.mjs
      echo "$(node --version): the command and the library agree"
    )
  done
}

cd "$checkout"
npm pack --pack-destination "$work" >/dev/null
check_install tarball "$(echo "$work"/ppim-*.tgz)"
check_install git-url "git+file://$checkout"

echo "== the construct, in a user's app"
cd "$work/tarball"
npm install aws-cdk-lib constructs
for folder in "$node20" "$node24"; do
  "$folder/node" cdk-app.mjs
  # The apps that `cdk init` makes are CommonJS.
  "$folder/node" -e "require('node:assert').ok(require('ppim/cdk').Ppim)"
done
