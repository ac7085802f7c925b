// A page's window in jsdom, with what beginners' scripts commonly take from a browser and jsdom lacks.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Context } from 'node:vm';
import { requireAs } from './installed.ts';
import type { Page } from './orders.ts';

const ORIGIN = 'http://localhost';
const FROM_NODE = { structuredClone, TextEncoder, TextDecoder, fetch, Request, Response };

/** Its scripts have not run, and it fires its load events once the caller yields. */
export function openWindow(root: string, { key, html }: Page): Context {
  const { JSDOM } = requireAs()('.');
  const dom = new JSDOM(html, { url: `${ORIGIN}/${key}`, runScripts: 'dangerously', pretendToBeVisual: true });
  const window: Context = dom.getInternalVMContext();
  const { document, HTMLElement, Node } = window;
  for (const [name, value] of Object.entries(FROM_NODE)) window[name] ??= value;
  if (!('innerText' in HTMLElement.prototype))
    Object.defineProperty(HTMLElement.prototype, 'innerText', {
      ...Object.getOwnPropertyDescriptor(Node.prototype, 'textContent'),
    });
  for (const link of document.querySelectorAll('link[rel=stylesheet]')) {
    const path = link.href.startsWith(`${ORIGIN}/`) ? join(root, decodeURI(new URL(link.href).pathname)) : '';
    if (!existsSync(path) || /(jasmine|mocha)\.css$/.test(path)) continue;
    const style = document.createElement('style');
    style.textContent = new TextDecoder().decode(readFileSync(path));
    link.parentNode.insertBefore(style, link);
  }
  return window;
}
