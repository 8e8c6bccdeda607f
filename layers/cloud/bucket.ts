import { extname } from 'node:path';
import { PassThrough, Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  DeleteObjectCommand,
  GetObjectCommand,
  HeadObjectCommand,
  PutObjectCommand,
  paginateListObjectsV2,
  S3Client,
} from '@aws-sdk/client-s3';
import { Upload } from '@aws-sdk/lib-storage';
import { CLIENT_CONFIG, statusOf } from './sdk.ts';

const CONFLICT_TRIES = 6;
const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.json': 'application/json',
  '.txt': 'text/plain; charset=utf-8',
  '.tsv': 'text/tab-separated-values; charset=utf-8',
};

type Body = string | Uint8Array;
type Metadata = Record<string, string>;

export interface ObjectInfo {
  key: string;
  versionId?: string;
  etag: string;
  lastModified: Date;
  metadata: Metadata;
}

function undefinedIfMissing(error: unknown): undefined {
  if (statusOf(error) !== 404) throw error;
  return undefined;
}

/** The few things that ppim does with an S3 bucket. */
export class Bucket {
  constructor(
    readonly name: string,
    private readonly client = new S3Client({ ...CLIENT_CONFIG, followRegionRedirects: true }),
  ) {}

  url(key: string): string {
    return `s3://${this.name}/${key}`;
  }

  async head(key: string, versionId?: string): Promise<ObjectInfo | undefined> {
    const command = new HeadObjectCommand({ Bucket: this.name, Key: key, VersionId: versionId });
    const reply = await this.client.send(command).catch(undefinedIfMissing);
    if (!reply?.ETag || !reply.LastModified) return undefined;
    const { VersionId, ETag, LastModified, Metadata = {} } = reply;
    return { key, versionId: VersionId, etag: ETag, lastModified: LastModified, metadata: Metadata };
  }

  async has(key: string): Promise<boolean> {
    return (await this.head(key)) !== undefined;
  }

  async get(key: string): Promise<{ bytes: Buffer; etag: string } | undefined> {
    const reply = await this.client
      .send(new GetObjectCommand({ Bucket: this.name, Key: key }))
      .catch(undefinedIfMissing);
    if (!reply?.Body || !reply.ETag) return undefined;
    return { bytes: Buffer.from(await reply.Body.transformToByteArray()), etag: reply.ETag };
  }

  createReadStream(key: string, versionId?: string): Readable {
    const request = () => this.client.send(new GetObjectCommand({ Bucket: this.name, Key: key, VersionId: versionId }));
    async function* chunks() {
      yield* (await request()).Body as Readable;
    }
    return Readable.from(chunks(), { objectMode: false });
  }

  /** The keys under a prefix, in order. */
  async *list(prefix: string): AsyncIterable<string> {
    for await (const page of paginateListObjectsV2({ client: this.client }, { Bucket: this.name, Prefix: prefix })) {
      for (const { Key } of page.Contents ?? []) if (Key) yield Key;
    }
  }

  async put(key: string, body: Body): Promise<void> {
    await this.client.send(new PutObjectCommand({ ...this.target(key), Body: Buffer.from(body) }));
  }

  /** Writes only if the key is free, or with `replacing`, if it still holds that ETag. False: another writer won. */
  async putIfUnchanged(key: string, body: Body, options: { replacing?: string; metadata?: Metadata } = {}) {
    const condition = options.replacing ? { IfMatch: options.replacing } : { IfNoneMatch: '*' };
    const input = { ...this.target(key), ...condition, Body: Buffer.from(body), Metadata: options.metadata };
    for (let tries = 1; ; tries++) {
      try {
        await this.client.send(new PutObjectCommand(input));
        return true;
      } catch (error) {
        const status = statusOf(error);
        if (status === 412 || (status === 404 && options.replacing)) return false;
        // 409: another conditional write was under way, and nobody has won yet.
        if (status !== 409 || tries === CONFLICT_TRIES) throw error;
        await sleep(Math.random() * 25 * 2 ** tries);
      }
    }
  }

  /** Uploads a stream of any length, and gives the new object's version. The object appears whole or not at all. */
  async upload(key: string, body: Readable, metadata?: Metadata): Promise<string | undefined> {
    const params = { ...this.target(key), Body: body, Metadata: metadata };
    return (await new Upload({ client: this.client, params }).done()).VersionId;
  }

  /** A stream that finishes only when S3 has the object. */
  createWriteStream(key: string): Writable {
    const body = new PassThrough();
    const uploaded = this.upload(key, body);
    const stream = new Writable({
      write: (chunk, _, callback) => body.write(chunk, callback),
      final(callback) {
        body.end();
        uploaded.then(() => callback(), callback);
      },
      destroy(error, callback) {
        body.destroy();
        callback(error);
      },
    });
    uploaded.catch((error) => stream.destroy(error));
    return stream;
  }

  async delete(key: string): Promise<void> {
    await this.client.send(new DeleteObjectCommand({ Bucket: this.name, Key: key }));
  }

  private target(key: string) {
    return { Bucket: this.name, Key: key, ContentType: CONTENT_TYPES[extname(key)] };
  }
}
