import { isIP } from 'node:net';
import { Redis } from 'ioredis';
import { InputError, JudgeError, messageOf } from '../model/errors.ts';
import { phrase, theOption } from '../model/phrase.ts';

const TIMEOUT_MS = 10_000;
const RETRY_MS = 1000;

/** The address without its password, or any query that might hold one. */
export function shownAddress(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.hostname && /^rediss?:$/.test(url.protocol) && !/@/.test(url.pathname + url.search + url.hash))
    return `${url.protocol}//${url.host}${url.pathname}`;
  throw new InputError(
    'bad-usage',
    phrase`${theOption('queue')} is not a Redis URL.`,
    'Write redis://host:port or redis://:password@host:port, with any @, / or # in the password percent-encoded.',
  );
}

/**
 * Fails at once if Redis is not there. If it is lost later, a patient connection waits for as long as it takes,
 * and any other fails its commands after a few seconds.
 */
export async function connect(address: string, isPatient: boolean): Promise<Redis> {
  const shown = shownAddress(address);
  let isEstablished = false;
  let cause: unknown;
  const { protocol, hostname } = new URL(address);
  // ioredis sends no server name by itself, and TLS allows none for an IP address.
  const isNamed = protocol === 'rediss:' && !isIP(hostname.replace(/^\[|\]$/g, ''));
  const redis = new Redis(address, {
    ...(isNamed && { tls: { servername: hostname } }),
    lazyConnect: true,
    password: process.env.TILTYARD_REDIS_PASSWORD,
    connectTimeout: TIMEOUT_MS,
    commandTimeout: isPatient ? undefined : 6 * TIMEOUT_MS,
    maxRetriesPerRequest: isPatient ? null : TIMEOUT_MS / RETRY_MS,
    retryStrategy: () => (isEstablished ? RETRY_MS : null),
  });
  redis.on('error', (error: Error) => {
    cause ??= error;
  });
  // Something that is not Redis may accept the connection and then say nothing.
  const timer = setTimeout(() => {
    cause ??= 'it does not answer';
    redis.stream?.destroy();
  }, TIMEOUT_MS);
  try {
    await redis.connect();
    await redis.ping();
    // An account may lack the right to ask.
    if (/^cluster_enabled:1/m.test(await redis.info('cluster').catch(() => '')))
      throw new InputError(
        'unsupported',
        `${shown} is part of a Redis cluster, which tiltyard cannot use.`,
        phrase`Give ${theOption('queue')} a Redis that runs without cluster mode.`,
      );
    isEstablished = true;
    return redis;
  } catch (error) {
    redis.disconnect();
    if (error instanceof InputError) throw error;
    throw new JudgeError(
      'queue-failed',
      `Cannot use Redis at ${shown}: ${messageOf(cause ?? error) || 'connection refused'}. Check that it is running, and the address and password.`,
    );
  } finally {
    clearTimeout(timer);
  }
}
