import { FUNCTIONS } from '../../cdk/function-sizes.ts';
import { formatDuration } from '../../cli/progress.ts';
import { markdownTable } from '../table.ts';
import { breakEven, estimate } from './cost-model.ts';
import type { Measurements } from './measure.ts';

/** PubMed's records in November 2025. */
const ALL_OF_PUBMED = 39_700_000;

const figure = (value: number, digits = 2) => value.toLocaleString('en-US', { maximumSignificantDigits: digits });
const whole = (value: number) => Math.round(value).toLocaleString('en-US');
const dollars = (value: number) => `$${figure(value)}`;

function costs(measurements: Measurements): string {
  const sizes = [
    ['1,000', 1000],
    ['All of PubMed (39.7 million)', ALL_OF_PUBMED],
  ] as const;
  const rows = sizes.flatMap(([label, pmids]) =>
    (['cpu', 'gpu'] as const).map((lane) => {
      const { seconds, shared, models } = estimate(measurements, pmids, lane);
      return [
        label,
        lane === 'cpu' ? 'CPU' : 'GPU (assumed)',
        formatDuration(seconds),
        ...[models, shared, models + shared].map(dollars),
      ];
    }),
  );
  return markdownTable(['PMIDs', 'Lane', 'Time', 'Models', 'Everything else', 'Total'], rows);
}

function threshold({ lanes }: Measurements): string {
  const rows = Object.entries(lanes).map(([method, ms]) => [`\`${method}\``, figure(ms), whole(breakEven(ms))]);
  return markdownTable(['Method', 'CPU lane, ms for a relevant abstract', '`gpuThreshold`'], rows);
}

function run({ run }: Measurements): string {
  const per1000 = (count: number) => figure((1000 * count) / run.documents);
  const { s3Write, s3Read, sqsRequest, lambdaRequest, ncbi } = run.requests;
  const listed = (values: Record<string, number>, format: (value: number) => string) =>
    Object.entries(values)
      .map(([name, value]) => `${name} ${format(value)}`)
      .join(', ');
  return markdownTable(
    [`${whole(run.documents)} PMIDs`, 'Measured'],
    [
      ['From the upload to the notice', `${whole(run.seconds)} s`],
      ['Function time, ms an abstract', listed(run.msByStage, figure)],
      ['Peak memory, MB', listed(run.peakMb, whole)],
      [
        'Requests for 1,000 abstracts',
        listed(
          { 'S3 writes and listings': s3Write, 'S3 reads': s3Read, SQS: sqsRequest, Lambda: lambdaRequest, NCBI: ncbi },
          per1000,
        ),
      ],
    ],
  );
}

function publish({ publish: [small, large] }: Measurements): string {
  const onward = (field: 'seconds' | 'peakMb') =>
    large[field] +
    (Math.max(large[field] - small[field], 0) / (large.documents - small.documents)) * (1e6 - large.documents);
  return markdownTable(
    ['Documents', 'Seconds', 'Peak memory, MB'],
    [
      ...[small, large].map(({ documents, seconds, peakMb }) => [whole(documents), figure(seconds), whole(peakMb)]),
      ['1,000,000, on the line through those two', figure(onward('seconds')), figure(onward('peakMb'))],
      ["The function's limit", whole(FUNCTIONS.publish.minutes * 60), whole(FUNCTIONS.publish.memoryMb)],
    ],
  );
}

function functions({ functions }: Measurements): string {
  const rows = functions.map(({ name, initMs = 0, coldMs, warmMs, peakMb }) => [
    name,
    ...[initMs, coldMs, warmMs].map((ms) => figure(ms)),
    `${whole(peakMb)} of ${whole(FUNCTIONS[name].memoryMb)}`,
  ]);
  return markdownTable(['Function', 'Start, ms', 'First call, ms', 'Later calls, median ms', 'Peak memory, MB'], rows);
}

function worker({ worker }: Measurements): string {
  const row = [whole(worker.documents), figure(worker.modelMs), whole(worker.peakMb), `${worker.tensorsLeft}`];
  return markdownTable(['Abstracts', 'Model stages, ms an abstract', 'Peak memory, MB', 'Tensors left at exit'], [row]);
}

/** By the name of the marker that each stands behind in docs/costs.md. */
export const TABLES = {
  costs,
  threshold,
  run,
  publish,
  functions,
  worker,
  machine: ({ machine }: Measurements) => machine,
};
