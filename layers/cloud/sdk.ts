/** What every AWS client is made with. The SDK's own defaults wait for ever on a silent connection. */
export const CLIENT_CONFIG = {
  maxAttempts: 6,
  requestHandler: { connectionTimeout: 10_000, socketTimeout: 60_000 },
};

/** The HTTP status behind an SDK error. */
export function statusOf(error: unknown): number | undefined {
  return (error as { $metadata?: { httpStatusCode?: number } }).$metadata?.httpStatusCode;
}
