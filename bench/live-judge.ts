// A live judge on loopback, and its users.
import { readFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { execa } from 'execa';
import type { SubmissionView } from '../harness/server/submission-view.ts';
import { packageFile } from '../harness/system/installation.ts';
import { BARE_ENV, CLI, folderWith, KNIGHT_SOLUTION, median } from './support.ts';

export const PROBLEM = 'knight-moves';
export const SOLUTION = readFileSync(KNIGHT_SOLUTION, 'utf8');
export const STUDENTS = 300;
const BOUNDARY = 'a-boundary-that-no-solution-holds';
const agent = new Agent({ keepAlive: true });

/** On node:http, since the users share the judge's cores and fetch would take a good part of them. */
export class LiveUser {
  readonly #url: string;
  readonly #token: string;

  constructor(url: string, token: string) {
    this.#url = url;
    this.#token = token;
  }

  ask(path: string, body?: string, type = 'application/json'): Promise<string> {
    const headers = { authorization: `Bearer ${this.#token}`, ...(body && { 'content-type': type }) };
    return new Promise((resolve, reject) => {
      request(this.#url + path, { agent, headers, method: body ? 'POST' : 'GET' }, (response) => {
        const isRefused = Number(response.statusCode) >= 300;
        text(response).then((said) => (isRefused ? reject(new Error(`${path}: ${said}`)) : resolve(said)), reject);
      })
        .on('error', reject)
        .end(body);
    });
  }

  async submit(code: string, name = 'main.ts'): Promise<number> {
    const body = `--${BOUNDARY}\r\ncontent-disposition: form-data; name="files"; filename="${name}"\r\n\r\n${code}\r\n--${BOUNDARY}--\r\n`;
    return JSON.parse(await this.ask('/api/submissions', body, `multipart/form-data; boundary=${BOUNDARY}`)).id;
  }

  /** By its event stream, as a page does. */
  async awaitVerdict(id: number): Promise<SubmissionView> {
    const events = await this.ask(`/api/submissions/${id}/events`);
    return JSON.parse(events.slice(events.lastIndexOf('data: {"id"') + 'data: '.length));
  }

  /** How long each of a student's pages takes, in ms. */
  async timePages(submission: number): Promise<number[]> {
    const problem = `/problems/${PROBLEM}/${PROBLEM}`;
    const times: number[] = [];
    for (const path of ['/', problem, `${problem}/submissions`, `/submissions/${submission}`]) {
      const start = performance.now();
      await this.ask(path);
      times.push(performance.now() - start);
    }
    return times;
  }
}

/** Of each page, over many rounds of `timePages`. */
export const medianOfEach = (rounds: number[][]): number[] =>
  (rounds[0] ?? []).map((_, page) => median(rounds.map((times) => times[page] as number)));

export interface LiveJudge {
  staff: LiveUser;
  /** Adds them, or signs in as them again. */
  students(count: number): Promise<LiveUser[]>;
  residentMB(): number;
  signal(name: 'SIGSTOP' | 'SIGCONT'): void;
}

export async function withJudge<T>(
  work: (judge: LiveJudge) => Promise<T>,
  data: string = folderWith(),
  problem = PROBLEM,
): Promise<T> {
  const args = [CLI, 'serve', problem, '--data', data, '--port', '0', '--json'];
  const child = execa(process.execPath, args, {
    ...BARE_ENV,
    cwd: packageFile(),
    reject: false,
    stderr: 'inherit',
    timeout: 3_600_000,
  });
  try {
    const { value: line } = await createInterface({ input: child.stdout })[Symbol.asyncIterator]().next();
    const { url, staffToken } = JSON.parse(line);
    const staff = new LiveUser(url, staffToken);
    const student = async (index: number): Promise<LiveUser> =>
      new LiveUser(url, JSON.parse(await staff.ask('/api/users', JSON.stringify({ id: `s${index}` }))).token);
    return await work({
      staff,
      students: (count) => Promise.all(Array.from({ length: count }, (_, index) => student(index))),
      signal: (name) => child.kill(name),
      residentMB: () =>
        Math.round(Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))?.[1]) * 0.001024),
    });
  } finally {
    child.kill('SIGCONT');
    child.kill();
    await child;
  }
}
