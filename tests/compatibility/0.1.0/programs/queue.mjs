// Needs: redis-server
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { holdsReport, json, start, startCommand } from '../support.mjs';

const probe = createServer().listen(0, '127.0.0.1');
await once(probe, 'listening');
const { port } = probe.address();
await once(probe.close(), 'close');

const redis = start('redis-server', [
  '--port',
  `${port}`,
  '--bind',
  '127.0.0.1',
  '--requirepass',
  'made-up',
  '--save',
  '',
]);
await redis.says('Ready to accept');
process.env.TILTYARD_REDIS_PASSWORD = 'made-up';
const queue = `--queue redis://127.0.0.1:${port} --sandbox portable --unconfined`;
const worker = startCommand(`worker ${queue} --jobs 2`);

const report = await json(0, `grade sum class --roster roster.csv --column Sum ${queue} --queue-wait 60`);
holdsReport(report);
assert.equal(typeof report.results[0].worker, 'string');
worker.kill('SIGKILL');
redis.kill('SIGKILL');
await Promise.all([worker.ended, redis.ended]);
