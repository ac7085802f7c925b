import { execFile } from 'node:child_process';

const TIMEOUT_MS = 30_000;

/** execa's first call is slow, but only it runs the .cmd files that Windows has for many tools. */
async function outputOf(executable: string, args: string[]): Promise<string | undefined> {
  if (process.platform === 'win32') {
    const { execa } = await import('execa');
    const { failed, stdout } = await execa(executable, args, { reject: false, stdin: 'ignore', timeout: TIMEOUT_MS });
    return failed ? undefined : stdout;
  }
  return new Promise((resolve) => {
    execFile(executable, args, { timeout: TIMEOUT_MS }, (error, stdout) =>
      resolve(error ? undefined : stdout),
    ).stdin?.end();
  });
}

/** The first line that one of the user's own tools prints, or nothing if it fails. */
export async function askTool(executable: string, args: string[]): Promise<string | undefined> {
  return (await outputOf(executable, args).catch(() => undefined))?.split('\n')[0]?.trim();
}

export interface ToolRequest {
  cwd: string;
  env: NodeJS.ProcessEnv;
  mostBytes: number;
}

/** All that a tool prints. It rejects if the tool fails, prints more than it may, or takes too long. */
export function toolOutput(executable: string, args: string[], { cwd, env, mostBytes }: ToolRequest): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const options = { cwd, env, maxBuffer: mostBytes, timeout: TIMEOUT_MS, encoding: 'buffer' } as const;
    execFile(executable, args, options, (error, stdout) => (error ? reject(error) : resolve(stdout))).stdin?.end();
  });
}
