import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export interface NcbiCache {
  /** Undefined where the entry is missing or has expired. */
  get(key: string): Promise<unknown>;
  set(key: string, value: unknown, lifetimeMs: number): Promise<void>;
}

const VERSION = 1;
const FOLDERS = 256;
const BLOCK_BYTES = 4096;
const onDisk = (bytes: number) => Math.ceil(bytes / BLOCK_BYTES) * BLOCK_BYTES;

/**
 * A file for each entry, spread over folders that each get an equal share of the bound, so that making room
 * never scans the whole cache. Processes can share it. It is only a cache: a disk fault counts as a miss.
 */
export class DiskCache implements NcbiCache {
  readonly #directory: string;
  readonly #folderBytes: number;
  readonly #used = new Map<string, number>();

  constructor(directory: string, maxBytes = 1_000_000_000) {
    this.#directory = directory;
    this.#folderBytes = maxBytes / FOLDERS;
  }

  async get(key: string): Promise<unknown> {
    try {
      const { version, expires, value } = JSON.parse(readFileSync(this.#pathOf(key), 'utf8'));
      return version === VERSION && expires > Date.now() ? value : undefined;
    } catch {
      return undefined;
    }
  }

  async set(key: string, value: unknown, lifetimeMs: number): Promise<void> {
    const path = this.#pathOf(key);
    const folder = dirname(path);
    const entry = Buffer.from(JSON.stringify({ version: VERSION, expires: Date.now() + lifetimeMs, value }));
    try {
      mkdirSync(folder, { recursive: true });
      const partial = join(folder, randomUUID());
      writeFileSync(partial, entry);
      renameSync(partial, path);
      const used = (this.#used.get(folder) ?? Number.POSITIVE_INFINITY) + onDisk(entry.length);
      this.#used.set(folder, used > this.#folderBytes ? this.#dropOldest(folder) : used);
    } catch {
      // The answer is in hand; it will only be asked for again.
    }
  }

  #pathOf(key: string): string {
    const hash = createHash('sha256').update(key).digest('hex');
    return join(this.#directory, hash.slice(0, 2), hash.slice(2, 34));
  }

  /** Leaves a fifth of the folder's share free, and returns the bytes kept. */
  #dropOldest(folder: string): number {
    const files = readdirSync(folder).map((name) => ({
      path: join(folder, name),
      stats: statSync(join(folder, name)),
    }));
    let kept = 0;
    for (const { path, stats } of files.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)) {
      if (kept + onDisk(stats.size) > this.#folderBytes * 0.8) rmSync(path, { force: true });
      else kept += onDisk(stats.size);
    }
    return kept;
  }
}
