import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const BUNDLED_PACKAGES = ['preact', 'd3-force', 'd3-quadtree', 'd3-dispatch', 'd3-timer'];

export const GENERATED_FILE = here('../page.generated.ts');

async function bundle(entry: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [here(entry)],
    bundle: true,
    write: false,
    target: ['chrome110', 'firefox115', 'safari16'],
    // Short names would depend on every file read, and change with edits that never reach the page.
    minifyWhitespace: true,
    minifySyntax: true,
    legalComments: 'none',
  });
  return outputFiles[0].text.trim();
}

/** The page's script and style as a module of strings, which works from the sources, from dist/ and in a bundle. */
export async function generatePageModule(): Promise<string> {
  const licences = new Set(
    BUNDLED_PACKAGES.map((name) => readFileSync(here(`../../../../node_modules/${name}/LICENSE`), 'utf8')),
  );
  const script = `/* Includes ${BUNDLED_PACKAGES.join(', ')}.\n\n${[...licences].join('\n')}*/\n${await bundle('main.tsx')}`;
  return `// Generated from page/ by \`npm run build:report\`. Do not edit.
export const PAGE_SCRIPT: string = ${JSON.stringify(script)};
export const PAGE_STYLE: string = ${JSON.stringify(await bundle('style.css'))};
`;
}
