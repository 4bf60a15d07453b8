#!/bin/sh
# Copies the libraries that the pages load out of node_modules, at the versions in package.json.
set -eu
cd "$(dirname "$0")"
cp node_modules/idiomorph/dist/idiomorph.esm.js static/vendor/idiomorph.js
cp node_modules/idiomorph/LICENSE static/vendor/idiomorph.LICENSE
cp node_modules/@dagrejs/dagre/dist/dagre.esm.js static/vendor/dagre.js
cp node_modules/@dagrejs/dagre/LICENSE static/vendor/dagre.LICENSE
