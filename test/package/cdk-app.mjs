// Run by check.sh in a project that has installed ppim and CDK, but no compiler or bundler.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { App, aws_iam as iam, Stack } from 'aws-cdk-lib';
import { Ppim } from 'ppim/cdk';

const app = new App({ outdir: 'cdk.out' });
const stack = new Stack(app, 'Institute');
const ppim = new Ppim(stack, 'Ppim', { labs: ['smith'], sweeps: { weekly: {} } });
new iam.Group(stack, 'SmithLab').addManagedPolicy(ppim.labPolicies.smith);
const { template } = app.synth().getStackByName('Institute');

const functions = Object.values(template.Resources).filter(({ Properties }) => /^ppim: /.test(Properties?.Description));
assert.equal(functions.length, 8);
const { dockerImages } = JSON.parse(readFileSync('cdk.out/Institute.assets.json', 'utf8'));
const [{ source }] = Object.values(dockerImages);
for (const file of ['Dockerfile', 'index.mjs', 'weights'])
  assert.ok(existsSync(join('cdk.out', source.directory, file)));

// The CPU lane loads away from any node_modules but its own.
const { Code, Environment } = functions.find(
  ({ Properties }) => Properties.Description === 'ppim: cpu-lane',
).Properties;
const task = mkdtempSync(join(tmpdir(), 'ppim-task-'));
cpSync(join('cdk.out', `asset.${Code.S3Key.replace('.zip', '')}`), task, { recursive: true });
const env = Object.fromEntries(Object.keys(Environment.Variables).map((name) => [name, 'unused']));
const load = "import('./index.mjs').then(({ handler }) => process.stdout.write(typeof handler))";
assert.equal(`${execFileSync(process.execPath, ['-e', load], { cwd: task, env, stdio: 'pipe' })}`, 'function');
rmSync(task, { recursive: true });
console.log(`${process.version}: the construct synthesises, with ${functions.length} functions and an image`);
