import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import { Harness } from '../../core/harness.ts';
import { RANGES } from '../../core/options.ts';
import { plural } from '../../model/text.ts';
import { visible } from '../../report/plain-text.ts';
import { mark } from '../../report/terminal.ts';
import { DEFAULT_HOST, DEFAULT_PORT } from '../../server/options.ts';
import { shownPath } from '../../system/files.ts';
import { CLASS_OPTIONS } from '../class-options.ts';
import { defineCommand } from '../command.ts';
import { DATA_OPTION, dataFolderOf } from '../data-folder.ts';
import { EXIT, interruption } from '../exit.ts';
import { MACHINE_OPTIONS, numberOption, QUEUE_OPTION, REPEATABLE, SINGLE } from '../options.ts';
import { paint, warn } from '../screen.ts';

const OPTIONS = {
  roster: { ...SINGLE, describe: "A class list, or your course platform's gradebook, whose students are added" },
  encoding: CLASS_OPTIONS.encoding,
  data: DATA_OPTION,
  port: numberOption('port', `0 takes any that is free [default: ${DEFAULT_PORT}]`, RANGES.port),
  host: { ...SINGLE, describe: `The address to listen on [default: ${DEFAULT_HOST}]` },
  'public-url': { ...SINGLE, describe: 'The address that people use, as through a proxy with https' },
  'trust-proxy': {
    ...REPEATABLE,
    describe: "The proxy's IP address or range, if it is on another machine; repeatable",
  },
  'tls-cert': { ...SINGLE, describe: 'A certificate chain in PEM, to serve https with no proxy' },
  'tls-key': { ...SINGLE, describe: 'Its key' },
  'send-tokens-in-clear': {
    type: 'boolean',
    describe: 'Allow plain HTTP on a network, where anyone could read a link',
  },
  'revoke-staff-links': { type: 'boolean', describe: 'End the staff links that earlier starts printed' },
  'oidc-issuer': {
    ...SINGLE,
    describe: "Your school's OpenID Connect provider. Any secret goes in TILTYARD_OIDC_SECRET",
  },
  'oidc-client-id': { ...SINGLE, describe: "This judge's id there" },
  'oidc-claim': { ...SINGLE, implies: 'oidc-issuer', describe: 'What of theirs the roster has too [default: email]' },
  queue: { ...QUEUE_OPTION, describe: 'The redis:// URL of workers that judge in place of this machine' },
  jobs: MACHINE_OPTIONS.jobs,
  // Taken only to be refused with the reason.
  sandbox: { ...MACHINE_OPTIONS.sandbox, hidden: true },
  unconfined: { ...MACHINE_OPTIONS.unconfined, hidden: true },
  json: { type: 'boolean', describe: 'Print one line of JSON when it is ready, and nothing else' },
} as const;

export const serveCommand = defineCommand(
  'serve [assignment..]',
  'Run a live judge, to which students submit',
  (command) =>
    command
      .positional('assignment', {
        type: 'string',
        array: true,
        describe: "assignment.yaml files and problems [default: the workspace's problems]",
      })
      .options(OPTIONS)
      .example('tiltyard serve', "A judge on this machine, and the staff's link to it")
      .example(
        'tiltyard serve hw1.yaml hw2.yaml --roster roster.csv --public-url https://judge.example.edu',
        'A course',
      ),
  async (args, screen) => {
    const { jobs, sandbox, unconfined, queue } = args;
    const [stopping, dataFolder] = [interruption(), dataFolderOf(args)];
    const harness = await Harness.open({ jobs, sandbox, unconfined, queue });
    stopping.addEventListener('abort', () => harness.stop());
    const { serve } = await import('../../server/serve.ts');
    screen.progress('Loading the problems…');
    const server = await serve(harness, {
      ...args,
      references: args.assignment ?? [],
      dataFolder,
      oidcSecret: process.env.TILTYARD_OIDC_SECRET,
      onLog: (line) => warn(visible(line)),
    }).finally(() => screen.print());
    const { url, staffLink, staffToken, assignments, students } = server;
    if (args.json) process.stdout.write(`${JSON.stringify({ url, staffLink, staffToken })}\n`);
    screen.print(
      ...assignments.map(
        ({ id, title, parts }) =>
          `${mark(paint, true)} ${visible(title)}  ${paint.dim(`${visible(id)}, ${plural(parts.length, 'problem')}`)}`,
      ),
      '',
      `The judge is at ${url}. Sign in with the staff's link, and keep it secret:`,
      `  ${paint.bold(staffLink)}`,
      '',
      paint.dim(
        `${plural(students, 'student')}. The data is in ${visible(shownPath(dataFolder))}. Ctrl-C stops the judge.`,
      ),
    );
    // V8 would otherwise go through this small heap every two seconds of a rush, on a core that a solution could use.
    setFlagsFromString('--heap-growing-percent=200');
    if (!stopping.aborted) await once(stopping, 'abort');
    // The compiled code that start.ts keeps is good only under the flags of the next start.
    setFlagsFromString('--heap-growing-percent=0');
    await server.close();
    process.exit(EXIT.ok);
  },
);
