import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { folderWith } from './cli.ts';

const executablePath = ['chromium', 'chromium-browser']
  .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
  .find((file) => existsSync(file));

// Not console.warn, which the reporter leaves out for a file whose tests are all skipped.
if (!executablePath) process.stderr.write('Skipping browser tests: there is no chromium on PATH.\n');

export const browserTest = test.skipIf(!executablePath);

let launching: ReturnType<typeof chromium.launch> | undefined;
afterAll(async () => (await launching)?.close());

/** Opens this HTML from a file, offline. The test fails if the page logs, throws, alerts or requests anything. */
export async function openPage(html, options = {}) {
  launching ??= chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  const url = pathToFileURL(join(folderWith({ 'page.html': html }), 'page.html')).href;
  const page = await (await launching).newPage({ offline: true, viewport: { width: 1280, height: 800 }, ...options });
  const surprises = [];
  page.on('console', (message) => surprises.push(message.text()));
  page.on('pageerror', (error) => surprises.push(error.message));
  page.on('request', (request) => request.url() === url || surprises.push(request.url()));
  page.on('dialog', (dialog) => {
    surprises.push(dialog.message());
    dialog.dismiss();
  });
  onTestFinished(async () => {
    await page.close();
    expect(surprises).toEqual([]);
  });
  await page.goto(url);
  return page;
}
