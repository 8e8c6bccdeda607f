import { readFileSync } from 'node:fs';
import { packagePath } from './package-root.ts';

export function ppimVersion(): string {
  return JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version;
}
