import { PpimError } from '../errors.ts';
import type { Cloud } from './cloud.ts';
import { MAX_ATTEMPTS } from './messages.ts';
import type { Delivery } from './queues.ts';

/** Asks for the same message again after a time. */
export interface Later {
  seconds: number;
}

/** What is done with a queue's messages. Both functions must be harmless to repeat. */
export interface Consumer<Message> {
  // biome-ignore lint/suspicious/noConfusingVoidType: most handlers return nothing
  handle(message: Message, delivery: Delivery): Promise<Later | void>;
  /** Records that the work has failed for good, so that its run can end. */
  giveUp?(message: Message, reason: string): Promise<void>;
}

const backoffSeconds = (attempt: number) => Math.min(30 * 2 ** (attempt - 1), 900);

/** Users read this. Only ppim's own messages are known to hold nothing private. */
function reasonOf(error: unknown): string {
  return error instanceof PpimError ? error.message : `${(error as Error).name} (see the stack's logs)`;
}

/**
 * Handles one delivery, and says whether the message is finished with. One that is not comes back after a wait.
 * One that is given up is left to reach the dead-letter queue, where it raises an alarm.
 */
export async function consume<Message>(
  cloud: Cloud,
  consumer: Consumer<Message>,
  delivery: Delivery,
): Promise<boolean> {
  const { queue, attempt, body } = delivery;
  const attempts = consumer.giveUp ? MAX_ATTEMPTS : Number.POSITIVE_INFINITY;
  // A process that is killed records nothing, so the next delivery has to.
  let reason = 'the process ran out of time or memory, or was stopped';
  if (attempt <= attempts) {
    try {
      const later = await consumer.handle(JSON.parse(body), delivery);
      if (later) await cloud.queues.hide(delivery, later.seconds);
      return !later;
    } catch (error) {
      cloud.log.error('A message failed', { queue, attempt, body, error });
      reason = reasonOf(error);
    }
  }
  const isLast = attempt >= attempts;
  try {
    if (isLast) await consumer.giveUp?.(JSON.parse(body), `gave up after ${attempts} tries: ${reason}`);
    await cloud.queues.hide(delivery, isLast ? 0 : backoffSeconds(attempt));
  } catch (error) {
    cloud.log.error('A failed message returns only when its visibility ends', { queue, attempt, body, error });
  }
  return false;
}
