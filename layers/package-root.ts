import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** The path of a file that ships in the package, whether this runs from the sources or from dist/. */
export function packagePath(...parts: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve('ppim/package.json')), ...parts);
}
