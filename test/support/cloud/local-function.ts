import { type ChildProcess, fork } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { packagePath } from '../../../layers/package-root.ts';
import { peakMbOf } from './peak-memory.ts';
import type { Json, Resource, Template } from './template.ts';

const RUNTIME = fileURLToPath(new URL('lambda-runtime.mjs', import.meta.url));

export interface Invocation {
  /** Set on a cold start: from the start of the process until the handler is loaded. */
  initMs?: number;
  ms: number;
  peakMb: number;
}

export interface Host {
  template: Template;
  directory: string;
  /** The credentials and addresses that AWS would supply. */
  environmentFor(principal: string): Record<string, string>;
  log(source: string, line: string): void;
}

export function logOutput(child: ChildProcess, source: string, host: Host): void {
  for (const input of [child.stdout, child.stderr]) {
    if (input) createInterface({ input }).on('line', (line) => host.log(source, line));
  }
}

/** Undefined if the process dies first. */
function nextMessage(child: ChildProcess): Promise<Json> {
  return new Promise((resolve) => {
    const died = () => resolve(undefined);
    child.once('exit', died).once('message', (message) => {
      child.off('exit', died);
      resolve(message);
    });
  });
}

/** A function of the template, run from its own asset and layers, each instance in a process of its own. */
export class LocalFunction {
  readonly name: string;
  readonly role: string;
  readonly memoryMb: number;
  readonly invocations: Invocation[] = [];
  cannotLoad = false;
  private readonly environment: Record<string, string>;
  private readonly code: string;
  private readonly idle: ChildProcess[] = [];
  private readonly busy = new Set<ChildProcess>();

  constructor(
    private readonly resource: Resource,
    private readonly host: Host,
  ) {
    const { Environment, Role, MemorySize, Code } = resource.properties;
    this.name = Environment.Variables.POWERTOOLS_SERVICE_NAME;
    this.role = Role.split(':').at(-1);
    this.memoryMb = MemorySize;
    this.code = host.template.assetPath(Code.S3Key);
    this.addHostRuntime();
    const opt = this.mountLayers();
    const variables = Object.entries<string>(Environment.Variables);
    this.environment = {
      ...Object.fromEntries(variables.map(([name, value]) => [name, value.replace(/^\/opt(?=\/)/, opt)])),
      ...host.environmentFor(this.role),
      AWS_LAMBDA_FUNCTION_MEMORY_SIZE: `${MemorySize}`,
    };
  }

  /** The handler's response, or undefined if it crashed, timed out or was killed. */
  async invoke(event: object): Promise<Json> {
    const { Handler, Timeout } = this.resource.properties;
    const warm = this.idle.pop();
    const [file, exported] = Handler.split('.');
    const options = { env: this.environment, execArgv: [], silent: true, execPath: process.env.PPIM_LAMBDA_NODE };
    const child = warm ?? fork(RUNTIME, [join(this.code, `${file}.mjs`), exported], options);
    const timeout = setTimeout(() => child.kill('SIGKILL'), Timeout * 1000);
    this.busy.add(child);
    try {
      if (!warm) logOutput(child, this.name, this.host);
      const started = warm ? {} : await nextMessage(child);
      this.cannotLoad ||= !started && !child.killed;
      if (!started) return undefined;
      child.send({ event, timeoutMs: Timeout * 1000 }, () => {});
      const reply = await nextMessage(child);
      if (!reply || child.killed) return undefined;
      this.invocations.push({ ...started, ms: reply.ms, peakMb: peakMbOf(child) });
      this.idle.push(child);
      return reply.response;
    } finally {
      clearTimeout(timeout);
      this.busy.delete(child);
    }
  }

  /** Kills the instances that are at work. */
  kill(): void {
    for (const child of this.busy) child.kill('SIGKILL');
  }

  /** Makes the next invocation a cold start. */
  dropIdle(): void {
    for (const child of this.idle.splice(0)) child.kill('SIGKILL');
  }

  private mountLayers(): string {
    const { template, directory } = this.host;
    const opt = join(directory, 'opt', this.name);
    mkdirSync(opt, { recursive: true });
    for (const { id, properties } of template.all('Lambda::LayerVersion')) {
      if (!this.resource.properties.Layers?.includes(id)) continue;
      const content = template.assetPath(properties.Content.S3Key);
      for (const name of readdirSync(content)) symlinkSync(join(content, name), join(opt, name));
    }
    return opt;
  }

  /** The asset has ONNX Runtime for Lambda's platform only. */
  private addHostRuntime(): void {
    const binaries = join('node_modules/onnxruntime-node/bin/napi-v3', process.platform, process.arch);
    if (existsSync(join(this.code, 'node_modules')) && !existsSync(join(this.code, binaries))) {
      cpSync(packagePath(binaries), join(this.code, binaries), { recursive: true });
    }
  }
}
