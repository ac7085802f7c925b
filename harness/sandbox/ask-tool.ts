import { execa } from 'execa';

/** The first line that one of the user's own tools prints, or nothing if it fails. */
export async function askTool(executable: string, args: string[]): Promise<string | undefined> {
  const { failed, stdout } = await execa(executable, args, { reject: false, stdin: 'ignore', timeout: 30_000 });
  return failed ? undefined : stdout.split('\n')[0]?.trim();
}
