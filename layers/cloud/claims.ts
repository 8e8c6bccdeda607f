import type { Bucket } from './bucket.ts';
import { workKey } from './keys.ts';
import { encodeRecord, findRecord } from './records.ts';

/**
 * Longer than any queue hides the message of a function that was killed. If it were shorter, a newer message would
 * take over with a fresh count of tries, and a task that always times out would never be given up.
 */
export const CLAIM_MS = 2 * 3_600_000;

interface Claim {
  messageId: string;
  expiresAt: number;
}

/**
 * Lets one of several messages for the same task go ahead. The others can be dropped: if the holder dies, SQS
 * delivers its message again, and that message still holds the claim. A claim expires in case it never comes back.
 */
export async function claim(work: Bucket, task: string, messageId: string): Promise<boolean> {
  const key = workKey('claims', task);
  const mine = encodeRecord({ messageId, expiresAt: Date.now() + CLAIM_MS } satisfies Claim);
  const held = await findRecord<Claim>(work, key);
  if (held && held.value.messageId !== messageId && held.value.expiresAt > Date.now()) return false;
  if (await work.putIfUnchanged(key, mine, { replacing: held?.etag })) return true;
  // A write that the SDK repeated can lose to itself.
  return (await findRecord<Claim>(work, key))?.value.messageId === messageId;
}
