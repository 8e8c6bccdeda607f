import * as z from 'zod';
import { type RunOptions, runOptionsSchema } from '../layers/cloud/runs/options.ts';
import { InputError } from '../layers/errors.ts';
import { packagePath } from '../layers/package-root.ts';

export interface SweepProps {
  /** A PubMed query. @default DEFAULT_SWEEP_QUERY */
  query?: string;
  /** An EventBridge Scheduler expression, in US Eastern time. @default Saturdays at 02:00, when NCBI is quiet */
  schedule?: string;
  /** Where the first search starts, as YYYY-MM-DD. @default a week before it */
  since?: string;
  /** The lab under whose folder the results go. @default none: they go under `sweeps/` */
  lab?: string;
}

/** Plain JSON, so that cdk.json can hold it. */
export interface PpimProps {
  /** Where the models run. `cpu` makes no VPC, Batch or image, and deploys without Docker. @default 'auto' */
  compute?: 'auto' | 'cpu' | 'gpu';
  /** The options of every run. An upload from `ppim submit` can override them. */
  defaults?: RunOptions;
  /** Each gets a managed policy for `inbox/<lab>/` and `results/<lab>/`. */
  labs?: string[];
  /** Scheduled PubMed searches, by name. */
  sweeps?: Record<string, SweepProps>;
  /** The name of a Secrets Manager secret whose value is the NCBI API key. */
  ncbiApiKeySecret?: string;
  /** Sent to NCBI with each request. */
  ncbiEmail?: string;
  /** Subscribed to the alarms. */
  alarmEmail?: string;
  /** Raises an alarm when the month's tagged costs pass 80% of this, or are forecast to pass it. */
  monthlyBudgetUsd?: number;
  /** The path of an index from `ppim genes build`. @default the starter index */
  geneIndex?: string;
  /** A folder of models from `ppim train`. @default the package's */
  weights?: string;
  /** A larger file is refused. @default 1,000,000 */
  maxPmidsPerRun?: number;
  /** After this, a run ends with what it has. At most a week. @default 48 */
  runDeadlineHours?: number;
  /** Runs up to this size have queues of their own. @default 2,000 */
  smallRunPmids?: number;
  /** The documents in a shard. `paper` takes a tenth as many, since it asks NCBI for names. @default 500 */
  shardSize?: number;
  /** How many CPU Lambdas work on large runs at once. @default 8 */
  maxCpuWorkers?: number;
  /** @default 2 */
  maxGpuWorkers?: number;
  /** Under `auto`, runs of at least this size take the GPU lane. @default the break-even size for each method */
  gpuThreshold?: number;
  /** Under `auto`, work that has waited this long for a GPU goes to the CPU lane. @default 20 */
  gpuDeadlineMinutes?: number;
  /** How long a GPU worker waits for more work. @default 60 */
  gpuIdleSeconds?: number;
  /** Each needs one NVIDIA GPU, 4 vCPUs and 16 GiB. @default ['g4dn.xlarge'] */
  gpuInstanceTypes?: string[];
  /** A folder of bundled functions. @default those that `npm run build` made */
  bundles?: string;
}

/** Abstracts that speak of both a mutation and binding between proteins. Triage then does the finer sorting. */
export const DEFAULT_SWEEP_QUERY = [
  '(mutation*[tiab] OR mutant*[tiab] OR mutagenesis[tiab] OR missense[tiab] OR substitution*[tiab] OR variant*[tiab])',
  '(interact*[tiab] OR bind[tiab] OR binds[tiab] OR binding[tiab] OR dimer*[tiab] OR heterodimer*[tiab]' +
    ' OR homodimer*[tiab] OR coimmunoprecipitat*[tiab] OR immunoprecipitat*[tiab] OR two-hybrid[tiab])',
  '(protein*[tiab] OR domain*[tiab] OR residue*[tiab] OR subunit*[tiab] OR receptor*[tiab] OR kinase*[tiab])',
  'hasabstract',
].join(' AND ');

export const prebuiltBundles = () => packagePath('dist', 'bundles');

const name = z.string().regex(/^[\w-]{1,64}$/, 'Use up to 64 letters, digits, hyphens and underscores');
const count = z.int().positive();

const sweepSchema = z.strictObject({
  query: z.string().trim().min(1).default(DEFAULT_SWEEP_QUERY),
  schedule: z
    .string()
    .regex(/^(cron|rate|at)\(.+\)$/, 'Use cron(...), rate(...) or at(...)')
    .default('cron(0 2 ? * SAT *)'),
  since: z.iso.date().optional(),
  lab: name.optional(),
});

const propsSchema = z
  .strictObject({
    compute: z.enum(['auto', 'cpu', 'gpu']).default('auto'),
    defaults: runOptionsSchema.default({}),
    labs: z.array(name.refine((lab) => lab !== 'sweeps', 'This folder is taken')).default([]),
    sweeps: z.record(name, sweepSchema).default({}),
    ncbiApiKeySecret: z
      .string()
      .refine((secret) => !/^[0-9a-f]{36}$/i.test(secret), 'Give the name of a secret, not the key itself')
      .refine((secret) => !secret.startsWith('arn:'), "Give the secret's name, not its ARN")
      .optional(),
    ncbiEmail: z.email().optional(),
    alarmEmail: z.email().optional(),
    monthlyBudgetUsd: z.number().positive().optional(),
    geneIndex: z.string().optional(),
    weights: z.string().optional(),
    maxPmidsPerRun: count.default(1_000_000),
    runDeadlineHours: z.number().positive().max(168).default(48),
    smallRunPmids: count.default(2000),
    shardSize: count.max(2000).default(500),
    maxCpuWorkers: count.min(2).max(1000).default(8),
    maxGpuWorkers: count.default(2),
    gpuThreshold: count.optional(),
    gpuDeadlineMinutes: z.number().positive().default(20),
    gpuIdleSeconds: z.number().positive().default(60),
    gpuInstanceTypes: z.array(z.string()).min(1).default(['g4dn.xlarge']),
    bundles: z.string().default(prebuiltBundles),
  } satisfies Record<keyof PpimProps, unknown>)
  .refine(({ sweeps, labs }) => Object.values(sweeps).every(({ lab }) => !lab || labs.includes(lab)), {
    message: "A sweep's lab must be one of `labs`",
    path: ['sweeps'],
  });

export type Config = z.infer<typeof propsSchema>;

/** Checks the props, which may have been typed into cdk.json, and fills in the defaults. */
export function resolveProps(props: PpimProps): Config {
  const { data, error } = propsSchema.safeParse(props);
  if (error) throw new InputError(`The ppim configuration is not valid.\n${z.prettifyError(error)}`);
  return data;
}
