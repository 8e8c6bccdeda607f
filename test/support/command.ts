import { type ChildProcess, execFile } from 'node:child_process';
import { join } from 'node:path';
import { packagePath } from '../../layers/package-root.ts';

export interface Ended {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** Starts the command from its sources. Its cache and its data go under `home`, so that the user's own stay out of it. */
export function startPpim(
  args: string[],
  home: string,
  environment = {},
): { child: ChildProcess; ended: Promise<Ended> } {
  const env = { PATH: process.env.PATH, HOME: home, PPIM_CACHE_DIR: join(home, 'cache'), ...environment };
  let child: ChildProcess;
  const ended = new Promise<Ended>((resolve) => {
    const command = ['--import', 'tsx', packagePath('cli', 'main.ts'), ...args];
    child = execFile(process.execPath, command, { env, cwd: packagePath() }, (_, stdout, stderr) =>
      resolve({ status: child.exitCode, stdout, stderr }),
    );
  });
  return { child, ended };
}
