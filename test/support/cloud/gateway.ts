import { once } from 'node:events';
import { createServer, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import { register } from 'node:module';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { WORKER_VISIBILITY_SECONDS } from '../../../layers/cloud/messages.ts';
import type { Iam } from './iam.ts';
import { type AwsRequest, describeRequest } from './requests.ts';
import { type Json, queueUrlOf, REGION } from './template.ts';

/** The principal that stands for AWS itself, and for a test looking in. It is neither checked nor counted. */
export const ADMIN = 'admin';

/** Waits that a function asks SQS for pass this many times faster. */
const TIME_LAPSE = 30;

interface Reply {
  status: number;
  headers?: OutgoingHttpHeaders;
  body: string | Buffer;
}

export interface Refusal {
  status: number;
  code: string;
}

// fauxqs imports node:sqlite, which Node 20 lacks, for a persistence that is not used here.
const NO_SQLITE = `export const resolve = (specifier, context, next) => specifier === 'node:sqlite'
  ? { url: 'data:text/javascript,export const DatabaseSync = null', shortCircuit: true } : next(specifier, context);`;

async function createFauxqs(seed: number) {
  register(`data:text/javascript,${encodeURIComponent(NO_SQLITE)}`);
  const { buildApp } = await import('fauxqs');
  return buildApp({ logger: false, ordering: { seed } });
}

function refuse({ service }: AwsRequest, { status, code }: Refusal): Reply {
  if (service === 's3') return { status, body: `<Error><Code>${code}</Code><Message>${code}</Message></Error>` };
  if (service === 'sns') return { status, body: `<ErrorResponse><Error><Code>${code}</Code></Error></ErrorResponse>` };
  return { status, body: JSON.stringify({ __type: code, message: code }) };
}

/** The one endpoint of the local stack. It checks each request against IAM, then hands it to fauxqs or a stand-in. */
export class Gateway {
  readonly requests: AwsRequest[] = [];
  /** What was refused for want of a permission. */
  readonly denied: string[] = [];
  /** For the services that fauxqs lacks. */
  readonly standIns: Record<string, (request: AwsRequest) => Json> = {};
  /** Sees each allowed request first, and can hold it up or refuse it. */
  intercept?: (request: AwsRequest) => Promise<Refusal | undefined> | Refusal | undefined;
  /** Sees each reply before the caller does. */
  readonly observers = new Set<(request: AwsRequest, reply: Reply) => unknown>();
  url = '';

  private readonly server = createServer(async (request, response) => {
    try {
      const { status, headers, body } = await this.answer(request, await buffer(request));
      response.writeHead(status, headers).end(body);
    } catch (error) {
      // A caller that was killed while sending is no fault of the gateway's.
      if (request.complete) this.denied.push(`The gateway failed on ${request.url}: ${(error as Error).stack}`);
      response.destroy();
    }
  });

  private constructor(
    readonly iam: Iam,
    private readonly fauxqs: Awaited<ReturnType<typeof createFauxqs>>,
  ) {}

  static async start(iam: Iam, seed: number): Promise<Gateway> {
    const gateway = new Gateway(iam, await createFauxqs(seed));
    gateway.server.keepAliveTimeout = 0;
    await once(gateway.server.listen(0, '127.0.0.1'), 'listening');
    gateway.url = `http://127.0.0.1:${(gateway.server.address() as AddressInfo).port}`;
    return gateway;
  }

  /** Points a process's SDK here, and nowhere else. */
  environmentFor(principal: string): Record<string, string> {
    return {
      AWS_ENDPOINT_URL: this.url,
      AWS_REGION: REGION,
      AWS_ACCESS_KEY_ID: principal,
      AWS_SECRET_ACCESS_KEY: 'local',
      AWS_EC2_METADATA_DISABLED: 'true',
      AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
    };
  }

  clientConfig(principal = ADMIN) {
    return { endpoint: this.url, region: REGION, credentials: { accessKeyId: principal, secretAccessKey: 'local' } };
  }

  /** Calls SQS as AWS's own pollers and schedulers do, without the SDK's overhead. */
  async sqs(operation: string, input: object): Promise<Json> {
    const headers = { 'content-type': 'application/x-amz-json-1.0', 'x-amz-target': `AmazonSQS.${operation}` };
    const reply = await this.fauxqs.inject({ method: 'POST', url: '/', headers, payload: JSON.stringify(input) });
    if (reply.statusCode !== 200) throw new Error(`${operation}: ${reply.body}`);
    return reply.json();
  }

  async sendTo(queueArn: string, MessageBody: string, MessageGroupId?: string): Promise<void> {
    await this.sqs('SendMessage', { QueueUrl: queueUrlOf(queueArn), MessageBody, MessageGroupId });
  }

  async close(): Promise<void> {
    this.server.closeAllConnections();
    await Promise.all([once(this.server.close(), 'close'), this.fauxqs.close()]);
  }

  private async answer(http: IncomingMessage, body: Buffer): Promise<Reply> {
    const request = describeRequest(http, body);
    if (request.principal === ADMIN) return this.forward(http, body);
    this.requests.push(request);

    const missing = request.needs.find((permission) => !this.iam.allows(request.principal, permission));
    if (missing) return this.deny(request, `${missing.action} on ${missing.resource}`);
    const refusal = await this.intercept?.(request);
    if (refusal) return refuse(request, refusal);
    const standIn = this.standIns[request.service];
    if (standIn) return { status: 200, body: JSON.stringify(await standIn(request)) };

    const { operation, input, principal, needs } = request;
    // A worker's heartbeats come in real time, so what they ask for is left alone.
    const hurried = operation === 'ChangeMessageVisibility' && input.VisibilityTimeout !== WORKER_VISIBILITY_SECONDS;
    const VisibilityTimeout = Math.ceil(input?.VisibilityTimeout / TIME_LAPSE);
    const reply = await this.forward(
      http,
      hurried ? Buffer.from(JSON.stringify({ ...input, VisibilityTimeout })) : body,
    );
    // S3 admits that a key is missing only to those who may list the bucket.
    const list = { action: 's3:ListBucket', resource: needs[0].resource.split('/')[0] };
    if (reply.status === 404 && ['GET', 'HEAD'].includes(operation) && !this.iam.allows(principal, list)) {
      return refuse(request, { status: 403, code: 'AccessDenied' });
    }
    for (const observe of this.observers) await observe(request, reply);
    return reply;
  }

  private deny(request: AwsRequest, what: string): Reply {
    this.denied.push(`${request.principal} may not ${what}`);
    return refuse(request, { status: 403, code: 'AccessDenied' });
  }

  private async forward({ method, url, headers }: IncomingMessage, payload: Buffer): Promise<Reply> {
    const { 'content-length': _length, 'transfer-encoding': _encoding, ...passed } = headers;
    const reply = await this.fauxqs.inject({ method: method as 'GET', url, headers: passed, payload });
    return { status: reply.statusCode, headers: reply.headers, body: reply.rawPayload };
  }
}
