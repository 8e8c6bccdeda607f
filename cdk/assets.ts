import { cpSync, readdirSync, rmSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { Stage } from 'aws-cdk-lib';
import type { Construct } from 'constructs';
import { packagePath } from '../layers/package-root.ts';

/** Files and folders to copy, by their path in the asset. */
export type Contents = Record<string, string>;

export function sizeOf(contents: Contents): number {
  const bytesAt = (path: string): number => {
    const stats = statSync(path);
    return stats.isDirectory()
      ? readdirSync(path).reduce((sum, name) => sum + bytesAt(join(path, name)), 0)
      : stats.size;
  };
  return Object.values(contents).reduce((sum, path) => sum + bytesAt(path), 0);
}

/** Gathers an asset's parts in one folder. The package holds each part once, however many assets use it. */
export function assemble(scope: Construct, contents: Contents): string {
  const folder = join(Stage.of(scope)?.outdir ?? 'cdk.out', 'ppim', scope.node.addr);
  rmSync(folder, { recursive: true, force: true });
  for (const [to, from] of Object.entries(contents))
    cpSync(from, join(folder, to), { recursive: true, dereference: true });
  return folder;
}

/** The installed ONNX Runtime, for Lambda's platform alone. */
export function onnxRuntime(): Contents {
  const runtime = dirname(createRequire(import.meta.url).resolve('onnxruntime-node/package.json'));
  // Its entry is dist/cjs/index.js, and it does not export its package.json.
  const common = join(createRequire(join(runtime, 'package.json')).resolve('onnxruntime-common'), '../../..');
  const parts = (name: string, root: string, paths: string[]) =>
    paths.map((path) => [`node_modules/${name}/${path}`, join(root, path)]);
  return Object.fromEntries([
    ...parts('onnxruntime-node', runtime, ['package.json', 'dist', 'bin/napi-v3/linux/x64']),
    ...parts('onnxruntime-common', common, ['package.json', 'dist/cjs']),
  ]);
}

export function workerImageContext(bundles: string, weights: string): Contents {
  return {
    Dockerfile: packagePath('gpu-job', 'Dockerfile'),
    'setup-tensorflow.sh': packagePath('gpu-job', 'setup-tensorflow.sh'),
    'index.mjs': join(bundles, 'worker', 'index.mjs'),
    weights,
  };
}
