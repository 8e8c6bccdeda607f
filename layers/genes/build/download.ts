import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError, PpimError } from '../../errors.ts';
import { TABLE_FILES } from './sources.ts';

const FTP_URL = 'https://ftp.ncbi.nlm.nih.gov';
const DOWNLOADS = [
  { file: `${TABLE_FILES.genes}.gz`, required: true },
  { file: `${TABLE_FILES.papers}.gz`, required: false },
  { file: `${TABLE_FILES.history}.gz`, required: false },
];
const TRIES = 4;

export interface DownloadOptions {
  /** `PPIM_FTP_URL`, or NCBI's own server, by default. */
  ftpUrl?: string;
  /** The wait before the second try, which doubles for each later one. */
  retryDelayMs?: number;
  report?(message: string): void;
}

/** Gives the reply's status, or what broke the transfer. Only with 200 is the file at `path` whole. */
async function tryDownload(url: URL, path: string): Promise<number | string> {
  const { Agent, EnvHttpProxyAgent, fetch } = await import('undici');
  const dispatcher = /^(localhost|127\.0\.0\.1|\[::1\])$/.test(url.hostname) ? new Agent() : new EnvHttpProxyAgent();
  try {
    const { status, body } = await fetch(url, { dispatcher });
    if (status === 200 && body) await pipeline(body, createWriteStream(path));
    return status;
  } catch (error) {
    // fetch reports faults of the network as a TypeError. Others, such as a full disk, will not pass.
    if (!(error instanceof TypeError)) throw error;
    return (error.cause as { code?: string } | undefined)?.code ?? 'connection failed';
  } finally {
    await dispatcher.destroy();
  }
}

/** Saves NCBI's current gene tables in a folder. */
export async function downloadTables(directory: string, options: DownloadOptions = {}): Promise<void> {
  const { ftpUrl = process.env.PPIM_FTP_URL?.trim() || FTP_URL, retryDelayMs = 1000, report } = options;
  if (!/^https?:/i.test(ftpUrl) || !URL.canParse(ftpUrl)) {
    throw new InputError('PPIM_FTP_URL must be an address that starts with http:// or https://');
  }
  for (const { file, required } of DOWNLOADS) {
    const url = new URL(`${ftpUrl.replace(/\/+$/, '')}/gene/DATA/${file}`);
    report?.(`Downloading ${file} from ${url.host}`);
    for (let tried = 1; ; tried++) {
      const outcome = await tryDownload(url, join(directory, file));
      if (outcome === 200) break;
      if (outcome === 404 && !required) {
        report?.(`${url.host} has no ${file}; going on without it`);
        break;
      }
      if (tried === TRIES || (typeof outcome === 'number' && outcome < 500 && outcome !== 429)) {
        const cause = typeof outcome === 'number' ? `HTTP ${outcome}` : outcome;
        throw new PpimError(
          `${file} could not be downloaded from ${url.host} (${cause}). Try again, or save NCBI's files in a folder and pass it as --from.`,
        );
      }
      await sleep(retryDelayMs * 2 ** (tried - 1));
    }
  }
}
