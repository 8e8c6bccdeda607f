import { gunzipSync, gzipSync } from 'node:zlib';
import { StoredFileError } from '../errors.ts';
import type { Bucket } from './bucket.ts';

/** The version of manifests, shards, claims and the dispatcher's and sweeps' state. */
const FORMAT_VERSION = 1;

/** A value as the stack stores it in S3: gzipped JSON with a version. */
export function encodeRecord(value: unknown): Buffer {
  return gzipSync(JSON.stringify({ version: FORMAT_VERSION, value }), { level: 1 });
}

export async function findRecord<Value>(
  bucket: Bucket,
  key: string,
): Promise<{ value: Value; etag: string } | undefined> {
  const object = await bucket.get(key);
  if (!object) return undefined;
  const { version, value } = JSON.parse(gunzipSync(object.bytes).toString());
  if (version !== FORMAT_VERSION) {
    throw new StoredFileError(`${key} has format version ${version}, and this ppim reads version ${FORMAT_VERSION}.`);
  }
  return { value, etag: object.etag };
}

export async function readRecord<Value>(bucket: Bucket, key: string): Promise<Value> {
  const record = await findRecord<Value>(bucket, key);
  if (!record) throw new StoredFileError(`${bucket.url(key)} is missing.`);
  return record.value;
}
