#!/usr/bin/env bash
# Installs @tensorflow/tfjs-node-gpu, which training and the GPU worker need and a plain install leaves out.
#
#   setup-tensorflow.sh         its own installer, which downloads libtensorflow (uses CUDA 11 and cuDNN 8 if present)
#   setup-tensorflow.sh --cpu   built against conda-forge's CPU library (Linux; needs micromamba, g++, make, Python)
#
# It goes to $PPIM_TENSORFLOW_DIR, or to .tensorflow in the package's folder.
set -euo pipefail

target=${PPIM_TENSORFLOW_DIR:-$(dirname "$0")/../.tensorflow}
mkdir -p "$target"
cd "$target"
if TF_CPP_MIN_LOG_LEVEL=3 node -e 'require("./node_modules/@tensorflow/tfjs-node-gpu")' 2>/dev/null; then
  echo "TensorFlow is already set up in $PWD"
  exit
fi

package=@tensorflow/tfjs-node-gpu
echo "{ \"private\": true, \"dependencies\": { \"$package\": \"4.22.0\" }, \"allowScripts\": { \"$package\": true } }" >package.json
if [ "${1:-}" != --cpu ]; then
  npm install
  exit
fi

npm install --ignore-scripts
library=$PWD/libtensorflow
[ -d "$library/conda-meta" ] || micromamba create -q -y -p "$library" -c conda-forge 'libtensorflow=2.18.0=cpu*'
cd "node_modules/$package"
mkdir -p deps
ln -sfn "$library/include" "$library/lib" deps/
node_prefix=$(node -p 'path.resolve(process.execPath, "../..")')
node_gyp=$(npm root -g)/npm/node_modules/node-gyp/bin/node-gyp.js
node "$node_gyp" rebuild --silent --nodedir="$node_prefix" -- \
  -Dmodule_name=tfjs_binding -Dmodule_path=lib/napi-v8 -Dnapi_build_version=8
