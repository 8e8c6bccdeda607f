import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { InputError } from '../../layers/errors.ts';
import { readJsonFile } from './read-json.ts';

interface Owner {
  pid: number;
  host: string;
}

const heldHere = new Set<string>();

function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // In a container with no init, a killed process is never reaped, and still answers.
    const stat = `/proc/${pid}/stat`;
    return !(existsSync(stat) && /\) Z [^)]*$/.test(readFileSync(stat, 'utf8')));
  } catch (error) {
    // Another user's process cannot be signalled.
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** A file that keeps a second run out of a folder. One that a killed run left holds nothing. */
export class Lock {
  readonly #path: string;
  readonly #folder: string;

  constructor(path: string, folder: string) {
    this.#path = path;
    this.#folder = folder;
  }

  refuseIfHeld(): void {
    const owner = readJsonFile<Owner>(this.#path);
    // A container that was started again has the same process id as the run that was killed.
    const isAnother = owner?.host === hostname() && owner.pid !== process.pid;
    if (heldHere.has(this.#path) || (isAnother && isAlive(owner.pid))) throw this.#busy();
    rmSync(this.#path, { force: true });
  }

  take(): void {
    try {
      writeFileSync(this.#path, JSON.stringify({ pid: process.pid, host: hostname() }), { flag: 'wx' });
    } catch (error) {
      throw (error as NodeJS.ErrnoException).code === 'EEXIST' ? this.#busy() : error;
    }
    heldHere.add(this.#path);
  }

  release(): void {
    rmSync(this.#path, { force: true });
    heldHere.delete(this.#path);
  }

  #busy(): InputError {
    return new InputError(`Another run is writing to ${this.#folder}. If none is, remove ${this.#path}.`);
  }
}
