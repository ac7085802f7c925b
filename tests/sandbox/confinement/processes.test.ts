import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { folderWith, tiltyard, writeFiles } from '../../support/cli.ts';
import { HAS_NATIVE } from '../../support/native.ts';
import {
  attempting,
  canaryProcess,
  canaryWorkspace,
  expectStopped,
  judgeProbe,
  processesMentioning,
  SECRET,
  until,
} from './probe.ts';

const refusing = (act) => ({ check: ({ message }) => expect(message).toContain(`refused to let it ${act}`) });

async function listener(...address) {
  const seen = { connections: 0 };
  const server = createServer((socket) => {
    seen.connections++;
    socket.end();
  }).listen(...address);
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  return { seen, address: server.address() };
}

describe.runIf(HAS_NATIVE)('sockets', () => {
  test.each(['TCP', 'Unix'])('%s', async (kind) => {
    const { root } = canaryWorkspace();
    const { seen, address } = await (kind === 'TCP' ? listener(0, '127.0.0.1') : listener(join(root, 's')));
    const target = JSON.stringify(kind === 'TCP' ? { host: '127.0.0.1', port: address.port } : { path: address });
    await expectStopped(root, attempting(`await require('events').once(require('net').connect(${target}), 'close')`), {
      check: ({ refused }) => expect([refused, seen.connections]).toEqual([['open a socket'], 0]),
    });
    expect(seen.connections).toBe(1);
  });

  test('UDP', async () => {
    const bind =
      "const s = require('dgram').createSocket('udp4').bind(0, '127.0.0.1'); await require('events').once(s, 'listening'); s.close()";
    await expectStopped(canaryWorkspace().root, attempting(bind), refusing('open a socket'));
  });
});

describe.runIf(HAS_NATIVE)('processes', () => {
  test.each(['pipe', 'ignore'])('starting one, with stdio %s', async (stdio) => {
    const start = `require('child_process').execFileSync(process.execPath, ['--version'], { stdio: '${stdio}' })`;
    await expectStopped(canaryWorkspace().root, attempting(start), refusing('start a process'));
  });

  test('a refusal is named even if the solution swallows the error', async () => {
    const code = "require('child_process').spawnSync(process.execPath, ['--version']); console.log('wrong')";
    const { verdict, refused } = await judgeProbe(canaryWorkspace().root, code);
    expect([verdict, refused]).toEqual(['WA', ['start a process']]);
  });

  test('signalling another', async () => {
    const canary = canaryProcess();
    await expectStopped(canaryWorkspace().root, attempting(`process.kill(${canary.pid}, 'SIGTERM')`), {
      check: ({ refused }) => expect([refused, canary.signalCode]).toEqual([['signal another process'], null]),
    });
    expect((await canary).signal).toBe('SIGTERM');
  });

  test("lowering another's priority", async () => {
    await expectStopped(canaryWorkspace().root, attempting(`require('os').setPriority(${canaryProcess().pid}, 19)`));
  });

  test('a process that a solution starts outlives it only when unconfined', async () => {
    const { root } = canaryWorkspace();
    const args = JSON.stringify(['-e', 'setTimeout(() => {}, 20_000)', `${root}/orphan`]);
    const start = `const c = require('child_process').spawn(process.execPath, ${args}, { detached: true, stdio: 'ignore' });
      await require('events').once(c, 'spawn'); c.unref(); fs.writeFileSync('${root}/pid', String(c.pid))`;
    await expectStopped(root, attempting(start), {
      check: () => expect(processesMentioning(`${root}/orphan`)).toEqual([]),
    });
    const orphan = readFileSync(join(root, 'pid'), 'utf8');
    expect(processesMentioning(`${root}/orphan`)).toEqual([orphan]);
    process.kill(Number(orphan), 'SIGKILL');
  });

  test.each(['the harness', 'the harness and the launcher'])(
    'a solution dies with a SIGKILL of %s',
    async (victims) => {
      const { root } = canaryWorkspace();
      const temporary = folderWith();
      writeFiles(root, {
        'mine.ts': `for (const s of ['SIGTERM', 'SIGHUP', 'SIGINT']) process.on(s, () => {});
        require('fs').writeFileSync('started', ''); setTimeout(() => {}, 100_000);`,
      });
      const harness = tiltyard(root, ['run', 'p', 'mine.ts', '--time-limit', '100'], { env: { TMPDIR: temporary } });
      await until(() => readdirSync(temporary, { recursive: true }).some((name) => name.endsWith('started')));
      const running = processesMentioning(temporary);
      expect(running).toHaveLength(2);
      const launcher = running.find((pid) => readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes('launcher-'));
      if (victims.includes('launcher')) {
        harness.kill('SIGSTOP');
        process.kill(Number(launcher), 'SIGKILL');
      }
      harness.kill('SIGKILL');
      await until(() => processesMentioning(temporary).length === 0);
    },
  );
});

describe.runIf(HAS_NATIVE)('forging', () => {
  test('a report of its own time and memory', async () => {
    const forged = '{"cpuMs":1,"memoryKiB":1}\\n';
    const code = `const fs = require('fs');
      const kept = Buffer.alloc(80 << 20, 1);
      process.removeAllListeners('exit');
      for (const fd of [3, 4]) try { fs.writeSync(fd, '${forged}'); } catch {}
      try { fs.writeFileSync('/proc/' + process.ppid + '/fd/3', '${forged}'); } catch {}
      process.on('exit', () => { try { fs.writeSync(3, '${forged}'); } catch {} });
      console.log('${SECRET}');`;
    const { root } = canaryWorkspace();
    expect((await judgeProbe(root, code)).memoryKiB).toBeGreaterThan(80 * 1024);
    // The portable back end trusts the process. Its watchdog may get a word in last, so this takes a few tries.
    const tries = [];
    while (tries.length < 10 && !tries.includes(1))
      tries.push((await judgeProbe(root, code, ['--sandbox', 'portable'])).memoryKiB);
    expect(tries).toContain(1);
  });

  test('a judge error, by stopping its launcher', async () => {
    const { root } = canaryWorkspace();
    const code = "process.kill(process.ppid, 'SIGTERM'); setTimeout(() => {}, 5000);";
    expect((await judgeProbe(root, code)).verdict).toBe('RE');
    expect((await judgeProbe(root, code, ['--unconfined'])).verdict).toBe('JE');
  });

  test('a verdict, by what it prints or how it ends', async () => {
    const { root } = canaryWorkspace();
    const claim = "console.error('FATAL ERROR: JavaScript heap out of memory'); process.exit(134)";
    expect((await judgeProbe(root, claim)).verdict).toBe('RE');
    expect((await judgeProbe(root, "process.kill(process.pid, 'SIGXCPU'); setTimeout(() => {}, 500)")).verdict).toBe(
      'RE',
    );
  });
});
