import { readFileSync } from 'node:fs';

/** Undefined where the file is missing, or was torn by a killed run. */
export function readJsonFile<Content>(path: string): Content | undefined {
  try {
    return JSON.parse(readFileSync(path, 'utf8'));
  } catch {
    return undefined;
  }
}
