// Run by check.sh in a project that has installed ppim, after the command has written out/.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { extract } from 'ppim';

const example = 'node_modules/ppim/examples/abstracts.jsonl';
const { pairs } = await extract([example], { out: 'out/library', offline: true });
assert.ok(pairs > 0);
assert.equal(readFileSync('out/library/pairs.tsv', 'utf8'), readFileSync('out/pairs.tsv', 'utf8'));
