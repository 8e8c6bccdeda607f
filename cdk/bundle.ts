import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';
import { packagePath } from '../layers/package-root.ts';

/** Bundles each function, and the GPU worker, into `<name>/index.mjs`, so that synthesis needs no compiler. */
export async function bundle(outdir: string): Promise<void> {
  const functions = readdirSync(packagePath('functions')).map((file) => ({
    in: packagePath('functions', file),
    out: `${basename(file, '.ts')}/index`,
  }));
  await build({
    entryPoints: [...functions, { in: packagePath('gpu-job', 'main.ts'), out: 'worker/index' }],
    outdir,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    platform: 'node',
    target: 'node20',
    format: 'esm',
    // The SDK's ES modules shake down to the calls that are made.
    mainFields: ['module', 'main'],
    external: ['onnxruntime-node'],
    banner: {
      js: "const require = (await import('node:module')).createRequire(import.meta.url);",
    },
    // Names are kept for the sake of stack traces.
    minifyWhitespace: true,
    minifySyntax: true,
    logLevel: 'warning',
  });
}
