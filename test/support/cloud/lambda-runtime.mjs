// What Lambda's runtime does for a bundle: load it once, then call its handler for each event.
import { randomUUID } from 'node:crypto';
import { pathToFileURL } from 'node:url';

const [file, exported] = process.argv.slice(2);
const handler = (await import(pathToFileURL(file)))[exported];

process.on('disconnect', () => process.exit());
process.on('message', async ({ event, timeoutMs }) => {
  const start = performance.now();
  const context = { awsRequestId: randomUUID(), getRemainingTimeInMillis: () => start + timeoutMs - performance.now() };
  const response = await handler(event, context);
  process.send({ response, ms: performance.now() - start });
});
process.send({ initMs: performance.now() });
