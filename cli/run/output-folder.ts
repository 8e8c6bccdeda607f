import {
  createWriteStream,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join, resolve } from 'node:path';
import type { Writable } from 'node:stream';
import { isDeepStrictEqual } from 'node:util';
import { InputError, PpimError } from '../../layers/errors.ts';
import { EXTRA_FILES, SUMMARY_FILE } from '../../layers/formats/writers/files.ts';
import { Journal } from './journal.ts';
import { Lock } from './lock.ts';
import { readJsonFile } from './read-json.ts';

/** Holds everything until the run is whole, so that no result file is ever seen half written. */
export const WORK_FOLDER = '.ppim-unfinished';
const WORK_VERSION = 1;

/** A failure to write, in the user's terms. Any other error comes back as it is. */
export function explainWriteError(error: unknown, out: string): unknown {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'ENOSPC' || code === 'EDQUOT' || code === 'EFBIG') {
    return new PpimError(
      `There is no room left on the disk for ${out} (${code}). Make room, and the same command goes on from here.`,
    );
  }
  if (code === 'EACCES' || code === 'EROFS' || code === 'EPERM')
    return new InputError(`${out} cannot be written to (${code}).`);
  if (code === 'EEXIST' || code === 'ENOTDIR') return new InputError(`${out} is not a folder.`);
  return error;
}

/** The folder of one run: it keeps other runs out, keeps the work of a stopped run, and shows results only whole. */
export class OutputFolder {
  readonly journal: Journal;
  readonly #out: string;
  readonly #files: string[];
  readonly #wasThere: boolean;
  readonly #lock: Lock;

  /** `files` leaves out the summary. `run` is all that must be equal for earlier work to be taken over. */
  constructor(out: string, files: string[], run: object, overwrite = false) {
    this.#out = out;
    this.#files = [...files, SUMMARY_FILE];
    this.#wasThere = existsSync(out);

    const description = JSON.parse(JSON.stringify({ version: WORK_VERSION, ...run }));
    const isSameRun = isDeepStrictEqual(readJsonFile(this.#work('run.json')), description);
    this.#lock = new Lock(this.#work('lock'), out);
    this.#lock.refuseIfHeld();
    if (!overwrite) this.#refuseIfTaken(isSameRun);

    mkdirSync(this.#work(), { recursive: true });
    this.#lock.take();
    try {
      if (!isSameRun) {
        rmSync(this.#work('journal.jsonl'), { force: true });
        writeFileSync(this.#work('run.json'), JSON.stringify(description));
      }
      this.journal = new Journal(this.#work('journal.jsonl'));
    } catch (error) {
      this.#lock.release();
      throw error;
    }
  }

  open(file: string): Writable {
    return createWriteStream(this.#work(`${file}.part`), { flush: true });
  }

  /** Moves the files into place. The summary goes first and comes last, so it never stands beside another run's files. */
  commit(): void {
    const earlier = readJsonFile<{ files?: string[] }>(join(this.#out, SUMMARY_FILE))?.files ?? [];
    const outdated = Object.values(EXTRA_FILES).filter((file) => earlier.includes(file));
    for (const file of [SUMMARY_FILE, ...outdated]) rmSync(join(this.#out, file), { force: true });
    for (const file of this.#files) renameSync(this.#work(`${file}.part`), join(this.#out, file));
  }

  /** With `keepWork`, the journal stays for a later try, if it holds anything. */
  close({ keepWork }: { keepWork: boolean }): void {
    this.journal.close();
    for (const file of this.#files) rmSync(this.#work(`${file}.part`), { force: true });
    this.#lock.release();
    if (keepWork && this.#hasWork()) return;
    rmSync(this.#work(), { recursive: true, force: true });
    if (!this.#wasThere && readdirSync(this.#out).length === 0) rmdirSync(this.#out);
  }

  #work(file = ''): string {
    return resolve(this.#out, WORK_FOLDER, file);
  }

  #hasWork(): boolean {
    return existsSync(this.#work('journal.jsonl')) && statSync(this.#work('journal.jsonl')).size > 0;
  }

  #refuseIfTaken(isSameRun: boolean): void {
    const remedy = 'Choose another folder, or add --overwrite.';
    const present = this.#files.filter((file) => existsSync(join(this.#out, file)));
    // The same run without its summary was killed while it moved its own files into place.
    if (present.includes(SUMMARY_FILE) || (present.length > 0 && !isSameRun)) {
      throw new InputError(`${this.#out} already holds results (${present.join(', ')}). ${remedy}`);
    }
    if (!isSameRun && this.#hasWork()) {
      throw new InputError(`${this.#out} holds an unfinished run with other inputs, settings or models. ${remedy}`);
    }
  }
}
