import type { IncomingMessage } from 'node:http';
import type { Permission } from './iam.ts';
import { ACCOUNT, type Json, REGION } from './template.ts';

/** A signed request, as IAM would see it. */
export interface AwsRequest {
  /** The access key id, which the local stack sets to a role's logical id. */
  principal: string;
  service: string;
  /** The HTTP method for S3, and the API's name elsewhere. */
  operation: string;
  needs: Permission[];
  /** For S3. */
  key?: string;
  isConditional?: boolean;
  input?: Json;
}

function describeS3({ method = '', headers }: IncomingMessage, path: string, query: URLSearchParams) {
  const [bucket, ...parts] = path.slice(1).split('/');
  const key = decodeURIComponent(parts.join('/'));
  if (!key) {
    const context = { 's3:prefix': query.get('prefix') ?? '' };
    const action = query.has('list-type') ? 's3:ListBucket' : `s3:${method}Bucket`;
    return { operation: 'LIST', needs: [{ action, resource: `arn:aws:s3:::${bucket}`, context }] };
  }
  const read = query.has('versionId') ? 'GetObjectVersion' : 'GetObject';
  const remove = query.has('uploadId') ? 'AbortMultipartUpload' : 'DeleteObject';
  const actions = [{ GET: read, HEAD: read, DELETE: remove }[method] ?? 'PutObject'];
  if (headers['if-match']) actions.push('GetObject');
  const needs = actions.map((action) => ({ action: `s3:${action}`, resource: `arn:aws:s3:::${bucket}/${key}` }));
  return { operation: method, needs, key, isConditional: 'if-match' in headers || 'if-none-match' in headers };
}

function describeBatch(path: string, input: Json) {
  const calls: Record<string, [string, string[]]> = {
    '/v1/submitjob': ['SubmitJob', [input.jobQueue, input.jobDefinition]],
    '/v1/listjobs': ['ListJobs', ['*']],
    '/v1/canceljob': ['CancelJob', [`arn:aws:batch:${REGION}:${ACCOUNT}:job/${input.jobId}`]],
  };
  const [operation, resources] = calls[path];
  return { operation, input, needs: resources.map((resource) => ({ action: `batch:${operation}`, resource })) };
}

export function describeRequest(request: IncomingMessage, body: Buffer): AwsRequest {
  const [principal, , , service] = /Credential=([^,]+)/.exec(request.headers.authorization ?? '')?.[1].split('/') ?? [];
  // Not through URL, which would fold a ".." in a key.
  const [path, query] = (request.url ?? '').split('?');
  if (service === 's3') return { principal, service, ...describeS3(request, path, new URLSearchParams(query)) };
  const input = service === 'sns' ? Object.fromEntries(new URLSearchParams(`${body}`)) : JSON.parse(`${body}`);
  if (service === 'batch') return { principal, service, ...describeBatch(path, input) };

  const operation = input.Action ?? `${request.headers['x-amz-target']}`.split('.')[1];
  const name = service === 'sqs' ? input.QueueUrl?.split('/').at(-1) : `secret:${input.SecretId}-AbCdEf`;
  const resource = input.TopicArn ?? `arn:aws:${service}:${REGION}:${ACCOUNT}:${name}`;
  const action = `${service}:${operation.replace(/Batch$/, '')}`;
  return { principal, service, operation, input, needs: [{ action, resource }] };
}
